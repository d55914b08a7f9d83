// Uses the buffer on the device, so that a driver can neither skip nor put off the transfer.
kernel void touch(global uchar *bytes)
{
    bytes[0]++;
}
