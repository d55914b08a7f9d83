kernel void hidden_from_listing(global int *doubled)
{
    // [body]
    doubled[0] *= 2; // expect: local-race
    // [/body]
}
