// Right kernels that a careless check would fail. A wrong value shows as a write out of bounds.
#define LID get_local_id(0)
#define GID get_global_id(0)
#define CHECK(condition) ((condition) ? 0 : (out[-1] = 0))

kernel void neighbouring_bytes_and_lanes(global const int *in, global int *out, global int *zeros)
{
    ((global uchar *)out)[GID] = 0xc5; // the first byte of the poison
    CHECK(((global uchar *)out)[GID] == 0xc5);
    global int4 *const quad = (global int4 *)zeros + GID / 4;
    if (GID % 4 == 0)
        quad->x = 1;
    else if (GID % 4 == 1)
        quad->yz = (int2)(2, 3);
}

kernel void garbage_chosen_between(global const int *in, global int *out)
{
    local int tile[64];
    if (LID < 10)
        tile[LID] = in[GID];
    barrier(CLK_LOCAL_MEM_FENCE);
    int alive = tile[LID] == 3 || (tile[LID] == 2 && in[GID]);
    if (tile[LID] > 5)
        alive = 2;
    const int2 masked = (int2)(tile[LID], 1) & (int2)(0, -1);
    out[GID] = LID < 10 ? alive : masked.x + masked.y;
}

kernel void garbage_ignored(global const int *in, global int *out)
{
    local int tile[64], other[64];
    if (LID < 10)
        tile[LID] = in[GID];
    barrier(CLK_LOCAL_MEM_FENCE);
    other[LID] = 2 * tile[LID] + out[GID];
    const int loaded = tile[LID], wanted = LID < 10;
    int4 partly;
    partly.xy = 1;
    out[GID] = (wanted ? loaded : 0) + select(0, loaded, wanted) + (loaded & -wanted) +
               loaded * wanted + (partly + 1).y;
}

struct padded {
    char tag;
    int value;
    float3 direction;
};

struct padded make(int value)
{
    struct padded made;
    made.tag = 1;
    made.value = value;
    made.direction = 0;
    return made;
}

int value_of(struct padded given)
{
    return given.value;
}

kernel void padding(global const int *in, global int *out)
{
    local struct padded staged[8];
    if (GID < 8) {
        staged[GID] = make(GID);
        ((global struct padded *)out)[GID] = staged[GID];
        CHECK(value_of(((global struct padded *)out)[GID]) == GID);
    }
}

void meet(void)
{
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void uniform_branches(global const int *in, global int *out, global int *zeros,
                             local int *scratch)
{
    if (get_group_id(0) == 3)
        return;
    scratch[LID] = 1;
    for (int stride = 32; stride > 0; stride /= 2) {
        for (int i = 0; i < LID % 3; i++)
            zeros[GID]++;
        if (get_group_id(0) % 2)
            meet();
        else
            meet();
        if (LID >= stride)
            continue;
        scratch[LID] += scratch[LID + stride];
    }
    if (LID > 0)
        return;
    CHECK(scratch[0] == 64);
}

kernel void one_item_counts(global const int *in, global int *out)
{
    volatile local int done;
    for (int turn = 0;;) {
        if (LID == 1)
            done = ++turn == 100;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (done)
            break;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

kernel void float_sum(global const int *in, global int *out, volatile global int *sum)
{
    union {
        int bits;
        float real;
    } old, next;
    do {
        old.bits = *sum;
        next.real = old.real + in[GID];
    } while (atomic_cmpxchg(sum, old.bits, next.bits) != old.bits);
}

kernel void guess_again(global const int *in, global int *out, global int *most)
{
    for (int old = *most; atomic_cmpxchg(most, old, max(old, in[GID])) != old;)
        old = *most;
}

kernel void work_queue(global const int *in, global int *out, global int *state)
{
    for (int job; (job = atomic_inc(state)) < 256;)
        out[job] = in[job];
}

kernel void gives_up_early(global const int *in, global int *out, global int *found)
{
    for (int i = 0; i < 200 && !atomic_or(found, 0); i++)
        if (GID == 9 && i == 150)
            atomic_xchg(found, 1);
}

kernel void open_addressing(global const int *in, global int *out, global int *table)
{
    for (uint slot = GID * 6 % 256; atomic_cmpxchg(&table[slot], 0, GID + 1);)
        slot = (slot + 1) % 256;
}

kernel void double_buffered_copies(global const int *in, global int *out)
{
    local int tiles[2][32];
    global const int *const block = in + GID - LID;
    event_t first = async_work_group_strided_copy(tiles[0], block, 32, 2, 0);
    event_t second = async_work_group_strided_copy(tiles[1], block + 1, 32, 2, 0);
    wait_group_events(1, &first);
    CHECK(tiles[0][LID / 2] == (GID & ~1));
    wait_group_events(1, &second);
    event_t back = async_work_group_copy(out + GID - LID, tiles[1], 32, 0);
    wait_group_events(1, &back);
    CHECK(out[GID - LID + 31] == GID - LID + 63);
}

constant int primes[] = {2, 3, 5, 7};
constant int *constant ends[] = {&primes[0], &primes[3]};

kernel void arithmetic(global const int *in, global int *out)
{
    const int one = in[1], seven = in[7];
    CHECK(*ends[one] == 7 && &primes[3] - ends[0] == 3);
    CHECK(-seven / 2 == -3 && -seven % 2 == -1 && (uint)-seven >> 28 == 15 && -seven >> 1 == -4);
    CHECK((char)(seven * 20) == -116 && one << (32 + one) == 2 && (long)-one == -1L);
    CHECK(rotate(one, 31) == INT_MIN && sub_sat((uint)one, 7U) == 0 && abs(-seven) == 7);
    CHECK(all(clamp((int4)(-1, 3, 9, 7), one, seven) == (int4)(1, 3, 7, 7)));
    CHECK(all(((int2)(seven, one) > 3 ? (int2)(5) : (int2)(6)) == (int2)(5, 6)));
    CHECK(all(((float2)(seven, one) > 3.0F) == (int2)(-1, 0)));
    CHECK(as_uchar4(seven << 8).y == 7 && (ulong)seven * 0x100000000UL >> 32 == 7);
    CHECK(cross((float3)(one, 0, 0), (float3)(0, one, 0)).z == 1 && seven / 2.0 == 3.5);
    CHECK(bitselect(2.0F, -1.0F * one, -0.0F) == -2.0F);
    CHECK(__builtin_popcount(seven) == 3 && __builtin_clz(seven) == 29);
    CHECK(as_int4((float3)(0, 0, one)).z == 0x3f800000 && as_float3((int4)(one - 1)).z == 0);
    CHECK(convert_int_rtn(seven / -3.0F) == -3 &&
          convert_int2_sat_rtp((float2)(seven / -4.0F)).y == -1);
    float whole;
    CHECK(fract(seven / 2.0F, &whole) == 0.5F && whole == 3);
    ushort halves[4];
    vstore_half2((float2)(0.5F, seven), 1, (half *)halves);
    CHECK(vload_half(3, (half *)halves) == 7 && vload3(1, in).z == 5);
    switch (-seven) {
    case -7:
        break;
    default:
        CHECK(false);
    }
}

kernel void calls_a_kernel(global const int *in, global int *out)
{
    int turns = 0;
again:
    arithmetic(in, out);
    if (++turns < 2)
        goto again;
    CHECK(FROM_OPTIONS == 12 && get_global_size(2) == 1);
}

kernel void samples_past_the_edge(read_only image2d_t in, write_only image2d_t out)
{
    const sampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
    const int2 at = (int2)(GID, get_global_id(1));
    write_imagef(out, at, read_imagef(in, sampler, convert_float2(at) / get_image_width(in) - 3));
}

kernel void reads_the_other_lanes(global const int *in, global int *out, global int4 *zeros)
{
    const size_t count = get_global_size(0) / 4;
    global int4 *const own = zeros + GID / 4, *const next = zeros + (GID / 4 + 1) % count;
    if (GID % 4 == 0)
        own->w += next->x + next->xy.y;
    else if (GID % 4 == 1)
        own->z++;
}

kernel void lane_in_a_packed_struct(global const int *in, global int *out)
{
    local struct __attribute__((packed)) {
        char tag;
        int2 pair;
    } records[64];
    records[LID].pair.y = 3;
    CHECK(records[LID].pair.y == 3);
}

kernel void garbage_bytes_masked(global const int *in, global int *out)
{
    union {
        uchar bytes[4];
        uint word;
    } text;
    text.bytes[1] = 7;
    CHECK((text.word & 0xff00) == 0x700 && (uchar)(text.word >> 8) == 7);
    CHECK(bitselect(0U, text.word, 0xff00U) == 0x700 && as_uchar4(text.word).y == 7);
    uint shifted;
    for (int i = 0; i < 4; i++)
        shifted = (shifted << 8) + i;
    CHECK(shifted == 0x10203);
}

kernel void garbage_lanes_left_out(global const int *in, global int *out)
{
    float4 v;
    v.xyz = (float3)(1, 0, 0);
    CHECK(all(cross(v, (float4)(0, 1, 0, 0)) == (float4)(0, 0, 1, 0)));
    CHECK(all(shuffle(v, (uint4)(2, 1, 4, 0)) == (float4)(0, 0, 1, 1)));
    CHECK(all(shuffle2((float4)(5), v, (uint2)(3, 4)) == (float2)(5, 1)));
}

typedef struct {
    int values[2];
} couple;

couple swapped(couple given)
{
    couple result;
    for (int i = 0; i < 2; i++) {
        const int other[1] = {given.values[1 - i]};
        result.values[i] = other[0];
    }
    return result;
}

kernel void declared_on_each_turn(global const int *in, global int *out)
{
    couple kept;
    for (int turn = 0; turn < 3; turn++) {
        if (turn == 0)
            kept = (couple){{1, 2}};
        kept = swapped(kept);
    }
    CHECK(kept.values[0] == 2);
}

#line 900
kernel void sees_its_line_number(global const int *in, global int *out)
{
    CHECK(__LINE__ == 902);
}
