#include "support/by_page.h"

/* Pixels as letters: k black, w white, r red, g green, b blue. */
static struct bytes rgba_of_letters(const char *letters)
{
    struct bytes rgba = {0};
    for (const char *c = letters; *c; c++)
        ADD_8(&rgba, strchr("wr", *c) ? 255 : 0, strchr("wg", *c) ? 255 : 0,
              strchr("wb", *c) ? 255 : 0, 255);
    return rgba;
}

static podfmt_picture picture_at(const podfmt_file *file, const char *path)
{
    podfmt_picture picture;
    assert_ok(podfmt_get_picture(file, path, &picture, &failure));
    return picture;
}

static struct bytes rgba_of(podfmt_picture picture)
{
    struct bytes rgba = {0};
    add_filler(&rgba, 0, (size_t)picture.width * picture.height * 4);
    assert_ok(podfmt_picture_to_rgba(&picture, rgba.data, rgba.size, &failure));
    return rgba;
}

static podfmt_status convert(const podfmt_file *file, const char *path)
{
    podfmt_picture picture = picture_at(file, path);
    return podfmt_picture_to_rgba(&picture, (uint8_t[24]){0}, 24, &failure);
}

/* Stills, of 3 x 2 pixels */

struct depth {
    int bits, compression, colors;
    const char *table; /* the masks or the colors */
    size_t table_size;
    const char *top, *bottom, *letters;
};

#define RED_GREEN "\0\0\xFF\0\0\xFF\0\0"
#define FOUR_COLORS RED_GREEN "\xFF\0\0\0\xFF\xFF\xFF\0"

static const struct depth depths[] = {
    {1, 0, 0, RED_GREEN, 8, "\x60\0\0\0", "\x80\0\0\0", "rgggrr"},
    {4, 0, 4, FOUR_COLORS, 16, "\x01\x20\0\0", "\x33\x10\0\0", "rgbwwg"},
    {8, 0, 4, FOUR_COLORS, 16, "\0\1\2\0", "\3\3\1\0", "rgbwwg"},
    {16, 0, 0, "", 0, "\0\x7C\xE0\x03\x1F\0\0\0", "\xFF\x7F\0\0\xE0\x03\0\0", "rgbwkg"},
    {16, 3, 0, "\0\xF8\0\0\xE0\x07\0\0\x1F\0\0\0", 12, "\0\xF8\xE0\x07\x1F\0\0\0",
     "\xFF\xFF\0\0\xE0\x07\0\0", "rgbwkg"},
    {24, 0, 0, "", 0, "\0\0\xFF\0\xFF\0\xFF\0\0\0\0\0", "\xFF\xFF\xFF\0\0\0\0\xFF\0\0\0\0",
     "rgbwkg"},
    {32, 0, 0, "", 0, "\0\0\xFF\0\0\xFF\0\0\xFF\0\0\0", "\xFF\xFF\xFF\0\0\0\0\0\0\xFF\0\0",
     "rgbwkg"},
    {32, 3, 0, "\xFF\0\0\0\0\xFF\0\0\0\0\0\xFF", 12, "\xFF\0\0\0\0\xFF\0\0\0\0\0\xFF",
     "\xFF\xFF\0\xFF\0\0\0\0\0\xFF\0\0", "rgbwkg"},
};
static const struct depth *const indexed = &depths[2], *const true_color = &depths[5];

static struct bytes bitmap_of(const struct depth *depth, bool top_first)
{
    struct bytes bitmap = {0};
    size_t stride = ((size_t)depth->bits * 3 + 31) / 32 * 4;
    ADD_32(&bitmap, 40, 3, top_first ? -2 : 2);
    ADD_16(&bitmap, 1, depth->bits);
    ADD_32(&bitmap, depth->compression, 0, 0, 0, depth->colors, 0);
    add_bytes(&bitmap, depth->table, depth->table_size);
    add_bytes(&bitmap, top_first ? depth->top : depth->bottom, stride);
    add_bytes(&bitmap, top_first ? depth->bottom : depth->top, stride);
    return bitmap;
}

static podfmt_file *still_of(struct bytes bitmap)
{
    return load_bytes(still_by_page(bitmap), NULL);
}

static void still_of_every_depth_and_row_order_gives_rows_from_the_top(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * LENGTH(depths); i++) {
        podfmt_file *still = still_of(bitmap_of(&depths[i / 2], i % 2));
        assert_numbers(still, "", {"milliseconds", 2500}, {"white_background", 1});
        podfmt_picture picture = picture_at(still, "bitmap");
        assert_int_equal(picture.bits, depths[i / 2].bits);
        assert_int_equal(picture.stride > 0, i % 2);
        assert_same_bytes(rgba_of(picture), rgba_of_letters(depths[i / 2].letters));
        assert_no_warnings(still);
    }
}

static void still_of_every_depth_and_row_order_is_repainted(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * LENGTH(depths); i++) {
        struct depth depth = depths[i / 2];
        podfmt_file *still = still_of(bitmap_of(&depth, i % 2));
        struct bytes flipped = rgba_of_letters(spelled("%s%.3s", depth.letters + 3, depth.letters));
        assert_ok(podfmt_set_picture(still, "bitmap", flipped.data, 3, 2, NULL, &failure));
        depth.top = depth.bottom;
        depth.bottom = depths[i / 2].top;
        assert_saves_as(still, still_by_page(bitmap_of(&depth, i % 2)));
    }
}

static void longer_header_holds_the_masks_and_wide_channels_give_their_top_bits(void **state)
{
    (void)state;
    struct bytes bitmap = {0};
    ADD_32(&bitmap, 108, 2, 1, 32 << 16 | 1, 3, 0, 0, 0, 0, 0, 0x3FF00000, 0xFFC00, 0x3FF);
    add_filler(&bitmap, 0, 108 - bitmap.size);
    ADD_32(&bitmap, 0x3FF00000, 0x200 << 10 | 4);
    assert_same_bytes(rgba_of(picture_at(still_of(bitmap), "bitmap")),
                      bytes_of("\xFF\0\0\xFF\0\x80\1\xFF", 8));
}

static void index_past_a_short_palette_is_black_and_is_not_painted_with(void **state)
{
    (void)state;
    struct depth depth = *indexed;
    depth.top = "\xC8\1\2\0";
    podfmt_file *still = still_of(bitmap_of(&depth, false));
    assert_int_equal(picture_at(still, "bitmap").color_count, 4);
    assert_same_bytes(rgba_of(picture_at(still, "bitmap")), rgba_of_letters("kgbwwg"));
    struct bytes paint = rgba_of_letters("kkbwwg");
    paint.data[4] = 9; /* the darkest red */
    assert_ok(podfmt_set_picture(still, "bitmap", paint.data, 3, 2, NULL, &failure));
    assert_memory_equal(picture_at(still, "bitmap").pixels, "\xC8\0\2", 3);
}

static void compressed_still_loads_and_its_view_says_why_not(void **state)
{
    (void)state;
    struct bytes bytes = still_by_page(with_word(bitmap_of(indexed, false), 16, 1));
    podfmt_file *still = load_bytes(bytes, NULL);
    podfmt_picture picture = picture_at(still, "bitmap");
    assert_int_equal(picture.flags, PODFMT_PICTURE_COMPRESSED);
    assert_null(picture.pixels);
    assert_fails(convert(still, "bitmap"), UNSUPPORTED, "compressed");
    assert_fails(podfmt_set_picture(still, "bitmap", (uint8_t[24]){0}, 3, 2, NULL, &failure),
                 UNSUPPORTED, "compressed");
    assert_warns(still, "bitmap cannot be shown: it is compressed");
    assert_saves_as(still, bytes);
}

static void still_whose_header_does_not_fit_has_no_pixels(void **state)
{
    (void)state;
    struct bytes good = bitmap_of(true_color, false);
    const struct bytes flawed[] = {bytes_of(good.data, 39),
                                   bytes_of(good.data, good.size - 1),
                                   with_word(good, 0, 12),
                                   with_word(good, 0, UINT32_MAX),
                                   with_word(good, 4, 0),
                                   with_word(good, 4, UINT32_MAX),
                                   with_word(good, 8, 0),
                                   with_word(good, 8, 0x80000000),
                                   with_word(good, 12, 7 << 16 | 1),
                                   with_word(good, 32, 1 << 30)};
    for (size_t i = 0; i < LENGTH(flawed); i++) {
        podfmt_file *still = still_of(flawed[i]);
        assert_null(picture_at(still, "bitmap").pixels);
        assert_fails(convert(still, "bitmap"), DAMAGED, "outside its data");
        assert_warns(still, "its header does not fit its data");
    }
}

/* Picture sets */

static struct bytes picture_set(void)
{
    struct bytes set = {0};
    ADD_32(&set, 2, 12, 2);
    ADD_16(&set, 2, 2, 77, 0, 4, 0, -1, 0); /* the id and the offset have two halves */
    ADD_16(&set, 1, 3, 78, 0, 1, 0, 1, 0);
    add_filler(&set, 0, 512);
    ADD_16(&set, 0x001F, 0x03E0, 0x7C00, 0x7C00);
    add_filler(&set, 0xFF, 512 - 8);
    ADD_8(&set, 9, 3, 1, 0);
    ADD_16(&set, 0x7C00, 0x83E0, 0x001F, 0x7FFF);
    return set;
}

static void set_has_rgb555_and_indexed_pictures(void **state)
{
    (void)state;
    podfmt_file *set = load_bytes(picture_set(), NULL);
    podfmt_picture direct = picture_at(set, "pictures[0]"),
                   by_index = picture_at(set, "pictures[1]");
    assert_true(direct.id == 77 && direct.bits == 16 && direct.stride == 4);
    assert_same_bytes(rgba_of(direct), rgba_of_letters("rgbw"));
    assert_true(by_index.id == 78 && by_index.width == 1 && by_index.color_count == 256);
    assert_same_bytes(rgba_of(by_index), rgba_of_letters("rgb"));
    assert_no_warnings(set);

    memset(by_index.palette[1], 255, 3);
    assert_same_bytes(rgba_of(by_index), rgba_of_letters("rwb"));
}

static void pixel_of_the_same_color_keeps_its_bytes_and_another_gets_the_nearest(void **state)
{
    (void)state;
    podfmt_file *set = load_bytes(picture_set(), NULL);
    const uint8_t direct[] = {255, 0, 0, 0, 0, 255, 0, 9, 8, 131, 250, 255, 0, 0, 0, 255};
    assert_ok(podfmt_set_picture(set, "pictures[0]", direct, 2, 2, NULL, &failure));
    const uint8_t by_index[] = {255, 0, 0, 255, 10, 10, 200, 255, 30, 220, 0, 255};
    assert_ok(podfmt_set_picture(set, "pictures[1]", by_index, 1, 3, NULL, &failure));
    struct bytes expected = {0};
    ADD_8(&expected, 9, 3, 0, 1);
    ADD_16(&expected, 0x7C00, 0x83E0, 1 << 10 | 16 << 5 | 30, 0);
    assert_same_bytes(bytes_at(reloaded(set), "pixels"), expected);
}

static void buffers_and_sizes_must_fit(void **state)
{
    (void)state;
    podfmt_file *set = load_bytes(picture_set(), NULL);
    podfmt_picture picture = picture_at(set, "pictures[0]");
    uint8_t rgba[16] = {0};
    assert_fails(podfmt_picture_to_rgba(&picture, rgba, 15, &failure), ARGUMENT, "2 x 2");
    assert_edit_fails(set, podfmt_set_picture(set, "pictures[0]", rgba, 1, 2, NULL, &failure),
                      VALUE, "is 2 x 2 pixels, not 1 x 2");
    assert_edit_fails(set, podfmt_set_picture(set, "pictures[0]", rgba, 2, 1, NULL, &failure),
                      VALUE, "not 2 x 1");
    assert_edit_fails(set, podfmt_set_picture(set, "pixels", rgba, 2, 2, NULL, &failure), VALUE,
                      "pixels is not a picture");
}

static void picture_that_points_outside_its_data_has_no_pixels(void **state)
{
    (void)state;
    const struct {
        struct member change;
        const char *warning;
    } flaws[] = {
        {{"pictures[1].offset", 10}, "pictures[1] ends at byte 13 of pixels, which has only 12"},
        {{"pictures[1].offset", UINT32_MAX}, "ends at byte 4294967298"},
        {{"pictures[1].palette", 2}, "palette is 2, out of range"},
        {{"pictures[1].palette", -2}, "palette is -2, out of range"}};
    for (size_t i = 0; i < LENGTH(flaws); i++) {
        podfmt_file *set = load_bytes(picture_set(), NULL);
        set_members(set, "", &flaws[i].change, 1);
        set = reloaded(set);
        assert_null(picture_at(set, "pictures[1]").pixels);
        assert_fails(convert(set, "pictures[1]"), DAMAGED, "outside its data");
        assert_warns(set, flaws[i].warning);
    }
}

static void set_of_another_size_is_known_only_by_its_name(void **state)
{
    (void)state;
    struct bytes set = picture_set();
    set.size -= 5;
    assert_int_equal(detected_kind(set, NULL), PODFMT_KIND_UNKNOWN);
    assert_true(is_refused(set, "menu.img", PODFMT_ERROR_DAMAGED, "5 bytes are missing"));
    struct bytes longer = picture_set();
    add_filler(&longer, 0, 1);
    assert_warns(load_bytes(longer, "MENU.IMG"), "trailing holds 1 byte ");

    set.size = 100;
    /* No pictures; far too many; a first one of no size, outside the pixels, without a palette. */
    const uint32_t words[][2] = {{0, 0}, {0, UINT32_MAX}, {12, 0}, {20, 99}, {24, 5}};
    for (size_t i = 0; i < LENGTH(words); i++)
        assert_int_equal(detected_kind(with_word(set, words[i][0], words[i][1]), "DISK.IMG"),
                         PODFMT_KIND_UNKNOWN);
}

/* Texture pages */

static podfmt_file *car_of_version(int32_t version)
{
    podfmt_file *car = load_bytes(car_by_page((struct car_plan){version, .name = "SCORP"}), NULL);
    if (has_field(car, "textures.palette"))
        set_bytes(car, "textures.palette", lasting_zeros(768), 768);
    return car;
}

static void page_and_lens_flare_are_rgb565(void **state)
{
    (void)state;
    podfmt_picture page = picture_at(car_of_version(4), "textures.pages[0]");
    assert_true(page.width == 128 && page.height == 128);
    assert_memory_equal(rgba_of(page).data, rgba_of_letters("rgbw").data, 16);

    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL);
    set_bytes(track, "sky.lens_flare", page.pixels, (size_t)128 * 128 * 2);
    assert_same_bytes(rgba_of(picture_at(track, "sky.lens_flare")), rgba_of(page));
    insert_items(track, "textures.pages", 0, 1);
    assert_int_equal(picture_at(reloaded(track), "textures.pages[0]").width, 256);
}

static void zero_palette_is_shown_gray(void **state)
{
    (void)state;
    podfmt_picture page = picture_at(car_of_version(3), "textures.pages[0]");
    assert_int_equal(page.flags, PODFMT_PICTURE_ZERO_PALETTE);
    assert_memory_equal(rgba_of(page).data, "\x0A\x0A\x0A\xFF\x14\x14\x14\xFF", 8);
}

static void recovered_palette_has_the_mean_color_under_each_index(void **state)
{
    (void)state;
    podfmt_file *car = car_of_version(3);
    struct bytes pixels = bytes_at(car, "textures.pages[0].pixels");
    /* Over red, red, green, green, blue; and in the second row, over red. */
    memcpy(pixels.data, (uint8_t[]){10, 20, 20, 30, 40}, 5);
    pixels.data[256] = 20;
    set_bytes(car, "textures.pages[0].pixels", pixels.data, pixels.size);
    uint8_t palette[256][3];
    assert_ok(podfmt_recover_palette(car, car_of_version(4), palette[0], &failure));
    assert_memory_equal(palette[10], "\xFF\0\0", 3);
    assert_memory_equal(palette[20], "\xAA\x55\0", 3);
    assert_memory_equal(palette[40], "\0\0\xFF", 3);

    podfmt_picture page = picture_at(car, "textures.pages[0]");
    memcpy(page.palette, palette, sizeof palette);
    struct bytes rgba = rgba_of(page);
    memcpy(rgba.data, (uint8_t[]){0, 0, 250}, 3);
    assert_ok(
        podfmt_set_picture(car, "textures.pages[0]", rgba.data, 256, 256, palette[0], &failure));
    pixels.data[0] = 40;
    assert_same_bytes(bytes_at(car, "textures.pages[0].pixels"), pixels);
    assert_memory_equal(bytes_at(car, "textures.palette").data, lasting_zeros(768), 768);
}

static void an_8_bit_twin_lends_the_palette_that_it_stores(void **state)
{
    (void)state;
    podfmt_file *pale = load_data("car-zero-palette.BV3"), *lender = car_of_version(3);
    uint8_t palette[768];
    const uint8_t stored[768] = {[3] = 200, [767] = 9};
    set_bytes(lender, "textures.palette", stored, sizeof stored);
    assert_ok(podfmt_recover_palette(pale, lender, palette, &failure));
    assert_memory_equal(palette, stored, sizeof palette);
    assert_fails(podfmt_recover_palette(pale, pale, palette, &failure), VALUE, "16-bit");
}

static void palette_needs_twins_with_as_many_pages(void **state)
{
    (void)state;
    podfmt_file *car = car_of_version(3), *twin = car_of_version(4);
    uint8_t palette[768];
    assert_fails(podfmt_recover_palette(twin, twin, palette, &failure), VALUE, "8-bit POD car");
    assert_fails(podfmt_recover_palette(car, car, palette, &failure), VALUE, "16-bit");
    assert_fails(podfmt_recover_palette(car, load_data("still.BBM"), palette, &failure), VALUE,
                 "16-bit");
    remove_items(twin, "textures.pages", 0, 1);
    assert_fails(podfmt_recover_palette(car, twin, palette, &failure), VALUE, "its twin 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_of_every_depth_and_row_order_gives_rows_from_the_top),
        cmocka_unit_test(still_of_every_depth_and_row_order_is_repainted),
        cmocka_unit_test(longer_header_holds_the_masks_and_wide_channels_give_their_top_bits),
        cmocka_unit_test(index_past_a_short_palette_is_black_and_is_not_painted_with),
        cmocka_unit_test(compressed_still_loads_and_its_view_says_why_not),
        cmocka_unit_test(still_whose_header_does_not_fit_has_no_pixels),
        cmocka_unit_test(set_has_rgb555_and_indexed_pictures),
        cmocka_unit_test(pixel_of_the_same_color_keeps_its_bytes_and_another_gets_the_nearest),
        cmocka_unit_test(buffers_and_sizes_must_fit),
        cmocka_unit_test(picture_that_points_outside_its_data_has_no_pixels),
        cmocka_unit_test(set_of_another_size_is_known_only_by_its_name),
        cmocka_unit_test(page_and_lens_flare_are_rgb565),
        cmocka_unit_test(zero_palette_is_shown_gray),
        cmocka_unit_test(recovered_palette_has_the_mean_color_under_each_index),
        cmocka_unit_test(an_8_bit_twin_lends_the_palette_that_it_stores),
        cmocka_unit_test(palette_needs_twins_with_as_many_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
