#include "by_page.h"

static void add_params(struct bytes *car, bool is_long)
{
    for (int64_t offset = 0; offset < 0x554; offset += 4) {
        if (offset == 0x490 && is_long)
            ADD_32(car, -1);
        ADD_32(car, offset == 0x54C ? 3 : offset == 0x448 ? offset + (5 << 24) : offset);
    }
    ADD_32(car, -1); /* junk that cannot pass for the count after it */
    ADD_32(car, 2, FX(1.5), FX(2.5));
}

static void add_textures(struct bytes *car, struct car_plan plan)
{
    add_str(car, plan.untextured ? "GOURAUD" : "SKIN");
    if (plan.untextured)
        return;
    ADD_32(car, 1, 0, 1); /* pages, reserved, regions */
    add_chars(car, "door", 32);
    ADD_32(car, 1, 2, 3, 4, 5);
    if (plan.version == 4 || plan.version == 7 || plan.version == 9) {
        ADD_16(car, 0xF800, 0x07E0, 0x001F);
        add_filler(car, 0xFF, (size_t)128 * 128 * 2 - 6);
        return;
    }
    for (int i = 0; i < 256; i++)
        ADD_8(car, i, 255 - i, 7);
    ADD_8(car, 10, 20, 30);
    add_filler(car, 255, (size_t)256 * 256 - 3);
}

static void add_faced_mesh(struct bytes *car)
{
    ADD_32(car, 4, INT32_MAX, INT32_MIN, 1, 0x01000001, -1, FX(-1.5), 0, 0, 0, 4, 5, 6);
    ADD_32(car, 2, 1, 1); /* faces, triangles, quads */

    add_str(car, "paint");
    ADD_32(car, 4, 3, 2, 1, 0, 11, 12, 13);
    add_str(car, "TEXGOU");
    ADD_32(car, 0, 21, 22, 23, 24, 25, 26, 27, 28, 29);
    add_chars(car, "twelve bytes", 12);
    ADD_32(car, 0x2401);

    add_str(car, "");
    ADD_32(car, 3, 0, 1, 2, 999, 31, 32, 33);
    add_str(car, "FLAT");
    ADD_32(car, 0xFF8000, 41, 42, 43, 44, 45, 46, 47, 48, 49);
    ADD_32(car, 0x29);

    ADD_32(car, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, FX(1));
}

static void add_point_mesh(struct bytes *car, int number)
{
    ADD_32(car, 1, number, -1, -1, 0, 0, 0, 0, 0, FX(1), FX(number));
}

static void add_models(struct bytes *car, struct car_plan plan)
{
    add_textures(car, plan);
    ADD_32(car, 1); /* named_faces */
    for (int number = 1; number <= (plan.one_shadow ? 23 : 26); number++) {
        if (number == 1)
            add_faced_mesh(car);
        else
            add_point_mesh(car, number);
        if (number <= 22)
            ADD_32(car, FX(1), FX(2), FX(3), FX(number), FX(5), FX(6), FX(7));
    }
    for (int number = 27; number <= 28; number++) {
        add_str(car, "PROXY");
        ADD_32(car, 0);
        add_point_mesh(car, number);
        add_filler(car, 0, 28 + 24 + 4); /* the box, the mass to the friction, the contacts */
    }
}

struct bytes car_payload_by_page(struct car_plan plan)
{
    struct bytes car = {0};
    ADD_32(&car, 0, 1, 12);
    if (plan.version < 6)
        add_str(&car, plan.name);
    if (plan.version < 8)
        add_params(&car, plan.long_params);
    add_models(&car, plan);
    if (plan.version >= 8)
        add_params(&car, plan.long_params);
    ADD_16(&car, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, -1, 0);
    if (plan.version < 8)
        ADD_32(&car, 10, 20, 30, 40, 50);
    else
        ADD_32(&car, 50, 40, 30, 20, 10, 20, 40, 50, 30, 10);
    ADD_32(&car, 2);
    add_filler(&car, 0, 60);
    ADD_32(&car, FX(0.75));
    if (plan.version >= 6)
        add_str(&car, plan.name);
    return car;
}

struct bytes car_by_page(struct car_plan plan)
{
    struct bytes payload = car_payload_by_page(plan);
    return plan.version < 8 ? wrapped(payload, 0x0F2E, 0x4000) : wrapped(payload, 0xEFA9, 0x1800);
}

struct bytes bare_payload(void)
{
    struct bytes payload = {0};
    ADD_32(&payload, 0, 0);
    return payload;
}

struct bytes dictionary_by_page(const void *pool, size_t size)
{
    struct bytes payload = bare_payload();
    ADD_32(&payload, 2, 3, (int64_t)size);
    add_bytes(&payload, pool, size);
    add_chars(&payload, "index", 5);
    return wrapped(payload, 0xEA1E, 0x200);
}

struct bytes still_by_page(struct bytes bitmap)
{
    struct bytes payload = bare_payload();
    ADD_32(&payload, 2500);
    ADD_8(&payload, 1);
    ADD_32(&payload, (int64_t)bitmap.size);
    add_bytes(&payload, bitmap.data, bitmap.size);
    return wrapped(payload, 0x0F3A, 0x2000);
}

struct bytes replay_by_page(int32_t frame_count)
{
    struct bytes replay = {0};
    ADD_32(&replay, 0x12345678, 0x78451236, 2, 116, 60, 3, frame_count);
    ADD_32(&replay, 0, 0, 2, 4, 0, 2, 4, 5);             /* channels */
    ADD_32(&replay, 52, 3, 7, FX(1), 0, 0, -1, 1, 0, 0); /* info_size, and info up to times_size */
    ADD_32(&replay, 1, 0, 0, 0);                         /* its channel table, and no players */
    for (int frame = 0; frame < 2; frame++) {
        ADD_32(&replay, FX(0.25));
        ADD_32(&replay, 10 + frame, 2, 3, 4, 5, 6, 7, 8, 9);
        ADD_32(&replay, 50 + frame, 0, 0, 0, 0, 0, 0, 0, 0);
    }
    return replay;
}
