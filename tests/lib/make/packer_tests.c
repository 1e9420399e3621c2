/* The judge is docs/formats/drawing.md: what a face shows at a point, by its rules, against what
 * the material has there. */
#include "support/expect.h"
#include "support/specimen.h"

#include "make/pages/pages.h"
#include "pod/container.h"

#include <stdio.h>
#include <stdlib.h>

#define CLEAR (-1)
#define UV(...) ((const float[3][2]){__VA_ARGS__})

struct bench {
    struct paint_order order;
    struct paint_triangle *triangles;
    podfmt_material materials[64];
    podfmt_image images[64];
    uint32_t material_count;
    struct packing packing;
    struct heap heap;
    struct bytes heard;
};

static struct bench *bench_for(int32_t version, enum page_size size, uint32_t most_pages)
{
    struct bench *b = lasting_zeros(sizeof *b);
    b->triangles = lasting_zeros(4000 * sizeof *b->triangles);
    b->order = (struct paint_order){b->triangles,
                                    0,
                                    b->materials,
                                    b->images,
                                    {PODFMT_KIND_CAR, version, PODFMT_RELEASE_RETAIL, 0},
                                    size,
                                    .most_pages = most_pages};
    return b;
}

typedef uint32_t painter(uint32_t x, uint32_t y); /* 0xAARRGGBB */

/* A white material, with a picture unless `paint` is NULL. */
static podfmt_material *add_material(struct bench *b, painter *paint, uint32_t side)
{
    uint32_t index = b->material_count++;
    uint8_t *rgba = lasting_zeros(4 * (size_t)side * side + 1);
    for (size_t i = 0; i < (size_t)side * side; i++)
        for (size_t c = 0; c < 4; c++)
            rgba[4 * i + c] =
                (uint8_t)(paint((uint32_t)i % side, (uint32_t)i / side) >> (48 - 8 * c) % 32);
    b->images[index] = (podfmt_image){index ? "é" : "picture.png", "", rgba, side, side};
    b->materials[index] =
        (podfmt_material){.color = {1, 1, 1, 1}, .image = paint ? (int32_t)index : -1};
    return &b->materials[index];
}

/* Of the last material. */
static struct paint_triangle *add_triangle(struct bench *b, const float uvs[3][2])
{
    struct paint_triangle *triangle = &b->triangles[b->order.triangle_count++];
    *triangle = (struct paint_triangle){b->material_count - 1, 1,
                                        .colors = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}};
    memcpy(triangle->uvs, uvs, sizeof triangle->uvs);
    return triangle;
}

static void add_quad(struct bench *b, float left, float top, float right, float bottom)
{
    add_triangle(b, UV({left, top}, {right, top}, {right, bottom}));
    add_triangle(b, UV({left, top}, {right, bottom}, {left, bottom}));
}

static int hear(void *bytes, podfmt_level level, const podfmt_error *message)
{
    (void)level;
    return write_to_bytes(bytes, message->message, strlen(message->message));
}

static void free_arena(void *arena)
{
    arena_free(arena);
}

static podfmt_status pack(struct bench *b)
{
    podfmt_options *options = options_for_name("");
    heap_serve(&b->heap, options);
    struct arena *arena = kept_until_exit(lasting_zeros(sizeof *arena), free_arena);
    arena_start(arena, &options->allocator, 1 << 30, 0);
    failure = (podfmt_error){0};
    struct pool pool = {arena, NULL, 1 << 30, 0, &failure};
    bool done =
        pages_pack(&pool, &(struct voice){hear, &b->heard, &failure}, &b->order, &b->packing);
    assert_int_equal(done, failure.code == PODFMT_OK);
    if (!done)
        arena_free(arena), *arena = (struct arena){0};
    return failure.code;
}

static int32_t texel_of(const struct bench *b, uint32_t page, double u, double v)
{
    bool deep = has_16_bit_pixels(&b->order.layout);
    size_t side = deep && b->order.size == SMALL_PAGES ? 128 : 256;
    assert_in_range(page, 0, b->packing.page_count - 1);
    const uint8_t *pixels = b->packing.pages[page].pixels.items;
    size_t at = (size_t)(v * (double)side) * side + (size_t)(u * (double)side);
    if (!deep) {
        const uint8_t *palette = b->order.palette ? b->order.palette : b->packing.new_palette;
        const uint8_t *rgb = (palette ? palette : (const uint8_t *)b->order.set->palette.items) +
                             3 * (size_t)pixels[at];
        return rgb[0] << 16 | rgb[1] << 8 | rgb[2];
    }
    int32_t pixel = pixels[2 * at] | pixels[2 * at + 1] << 8;
    return (pixel >> 11) * 255 / 31 << 16 | (pixel >> 5 & 63) * 255 / 63 << 8 |
           (pixel & 31) * 255 / 31;
}

static int32_t shown(const struct bench *b, const struct painted_facet *facet, const double *shares)
{
    podfmt_face face = {0};
    facet_paint(facet, true, &face);
    if (face.shading == PODFMT_SHADING_GOURAUD)
        return (int32_t)face.paint;
    double uv[2] = {0};
    for (int c = 0; c < 3; c++)
        for (int axis = 0; axis < 2; axis++)
            uv[axis] += shares[c] * (face.uvs[c][axis] + (face.uvs[c][axis] & 1)) / 256;
    int32_t color = texel_of(b, face.paint, uv[0], uv[1]);
    return color == 0 && face.flags & PODFMT_FACE_BLACK_IS_CLEAR ? CLEAR : color;
}

static int32_t wanted(const struct bench *b, const struct painted_facet *facet,
                      const double *shares)
{
    const struct paint_triangle *triangle = &b->triangles[facet->triangle];
    const podfmt_material *material = &b->materials[triangle->material];
    double uv[2] = {0}, tint[3] = {0};
    for (int c = 0; c < 9; c++) {
        double share = shares[c / 3] * facet->weights[c / 3][c % 3];
        for (int i = 0; i < 3; i++)
            tint[i] += share * triangle->colors[c % 3][i];
        for (int axis = 0; axis < 2; axis++)
            uv[axis] += share * triangle->uvs[c % 3][axis];
    }
    const uint8_t *pixel = (const uint8_t *)"\377\377\377\377";
    if (material->image >= 0) {
        const podfmt_image *image = &b->images[material->image];
        pixel = image->rgba + 4 * ((size_t)((uv[1] - floor(uv[1])) * image->height) * image->width +
                                   (size_t)((uv[0] - floor(uv[0])) * image->width));
    }
    int32_t color = 0;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (int32_t)(pixel[i] * tint[i] * material->color[i] + 0.5);
    return pixel[3] == 0 && material->flags ? CLEAR : color;
}

static bool are_near(int32_t a, int32_t b, int most)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((a >> shift & 255) - (b >> shift & 255)) > most)
            return false;
    return (a == CLEAR) == (b == CLEAR);
}

/* The part of many points, up to the facets' edges, where a channel is off by more than `most`. */
static double part_wrong(const struct bench *b, int most)
{
    uint32_t random = 1, wrong = 0, count = 0;
    double *covered = lasting_zeros(b->order.triangle_count * sizeof *covered);
    for (uint32_t i = 0; i < b->packing.facet_count; i++) {
        const struct painted_facet *facet = &b->packing.facets[i];
        struct vec corners[3], axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        for (int c = 0; c < 3; c++)
            corners[c] = facet_point(facet, c, axes);
        double area = vec_dot(vec_cross(corners[0], corners[1]), corners[2]);
        assert_true(area > 0);
        covered[facet->triangle] += area;
        for (uint32_t k = 0; k < 20 + 20000 / b->packing.facet_count; k++, count++) {
            double shares[3], sum = 0;
            for (int c = 0; c < 3; c++)
                sum += shares[c] = pow(1.37 + specimen_random(&random) % 999, 2);
            for (int c = 0; c < 3; c++)
                shares[c] /= sum;
            wrong += !are_near(shown(b, facet, shares), wanted(b, facet, shares), most);
        }
    }
    for (uint32_t i = 0; i < b->order.triangle_count; i++)
        assert_float_equal(covered[i], 1, 1e-4);
    return (double)wrong / count;
}

#define assert_shows(b, most, part) assert_in_range(1e6 * part_wrong(b, most), 0, 1e6 * (part))

static uint32_t noise(uint32_t x, uint32_t y)
{
    return 0xFF000000 | (((x * 7919 + y) * 0x9E3779B1u >> 7) * 0x85EBCA6Bu >> 8 & 0xC0C0C0);
}

static uint32_t waves(uint32_t x, uint32_t y)
{
    return 0xFF000040 | (uint32_t)abs((int)(x % 256) - 128) * 0x10000 |
           (uint32_t)abs((int)(y % 256) - 128) * 0x100;
}

static uint32_t table(uint32_t x, uint32_t y)
{
    return noise(x / 32, y / 32);
}

static uint32_t island(uint32_t x, uint32_t y)
{
    return x > y + 1 || x + 1 < y ? (x > y ? 0xFFFF0000 | (y % 2) * 8 : 0xFF00FF00) : 0xFFFF0000;
}

static uint32_t fence(uint32_t x, uint32_t y)
{
    return x / 8 % 2 ? 0x00FFFFFF : y < 32 ? 0xFF000000 : 0xFF806040;
}

static void picture_that_fits_keeps_every_pixel(void **state)
{
    (void)state;
    for (int i = 0; i < 3; i++) {
        struct bench *b = bench_for(i ? 4 : 3, i == 2 ? LARGE_PAGES : SMALL_PAGES, 8);
        for (int copy = 0; copy < 4; copy++) {
            add_material(b, noise, 128);
            add_quad(b, 0, 0, 1, 1);
        }
        assert_ok(pack(b));
        assert_int_equal(b->packing.page_count, i == 1 ? 4 : 1);
        assert_int_equal(b->packing.facet_count, 8);
        assert_float_equal(b->packing.sharpness, 1, 1e-6);
        assert_shows(b, 4, 0);
    }
}

static void only_used_parts_of_an_atlas_take_room(void **state)
{
    (void)state;
    struct bench *b = bench_for(4, SMALL_PAGES, 1);
    add_material(b, noise, 512);
    for (int i = 0; i < 8; i++)
        add_quad(b, (float)i / 8, (float)(i * 3 % 8) / 8, (float)i / 8 + 0.0625f,
                 (float)(i * 3 % 8) / 8 + 0.0625f);
    assert_ok(pack(b));
    assert_shows(b, 4, 0);
    const struct region *region = b->packing.pages[0].regions.items;
    assert_string_equal((const char *)region->name, "picture.png");
    assert_int_equal(region->right - region->left + 1, 32 + 2);
}

static void large_atlas_spreads_over_the_pages_it_may_use(void **state)
{
    (void)state;
    for (uint32_t pages = 1; pages <= 5; pages += 2) {
        struct bench *b = bench_for(4, SMALL_PAGES, pages);
        add_material(b, waves, 512);
        for (int i = 0; i < 400; i++)
            add_quad(b, (float)(i % 20) / 20, floorf((float)i / 20) / 20, (float)(i % 20 + 1) / 20,
                     (floorf((float)i / 20) + 1) / 20);
        assert_ok(pack(b));
        assert_in_range(b->packing.page_count, 1, pages);
        assert_true(b->packing.sharpness > 0.85 * sqrt(pages) * 128 / 512);
        assert_shows(b, 10, 0);
    }
}

static void table_of_colors_becomes_swatches(void **state)
{
    (void)state;
    struct bench *b = bench_for(3, SMALL_PAGES, 4);
    add_material(b, table, 512)->color[1] = 0.5f;
    for (int i = 0; i < 256; i++) {
        float u = (float)(i % 16) / 16, v = floorf((float)i / 16) / 16,
              side = i % 2 ? 0.0625f : 0.001f;
        add_triangle(b,
                     UV({u + 0.001f, v + 0.001f}, {u + side, v + 0.001f}, {u + 0.001f, v + side}));
    }
    assert_ok(pack(b));
    assert_int_equal(b->packing.page_count, 1);
    assert_in_range(b->packing.pages[0].regions.count, 1, 5);
    assert_shows(b, 0, 0);
}

static void background_does_not_bleed_into_a_shrunken_picture(void **state)
{
    (void)state;
    struct bench *b = bench_for(4, SMALL_PAGES, 1);
    add_material(b, island, 1024);
    add_triangle(b, UV({0, 0}, {0.7f, 0.7f}, {1, 0}));
    add_triangle(b, UV({0.7f, 0.7f}, {1, 1}, {1, 0}));
    assert_ok(pack(b));
    assert_shows(b, 12, 0);
}

static void tiling_faces_are_cut_at_the_edges(void **state)
{
    (void)state;
    struct bench *b = bench_for(4, LARGE_PAGES, 2);
    b->order.most_cuts = 1000;
    add_material(b, waves, 256);
    add_quad(b, -3, 7, 2, 11);
    add_quad(b, -0.001f, 0, 1.002f, 1);
    assert_ok(pack(b));
    assert_int_equal(b->packing.page_count, 1);
    assert_in_range(b->packing.facet_count, 2 * 20 + 2, 70);
    assert_true(b->packing.facets[b->packing.facet_count - 1].whole && !b->packing.facets[0].whole);
    assert_shows(b, 6, 0);
}

static void picture_repeats_on_the_page_where_cuts_are_too_many(void **state)
{
    (void)state;
    for (uint32_t cuts = 0; cuts <= 60; cuts += 60) {
        struct bench *b = bench_for(4, LARGE_PAGES, 1);
        b->order.most_cuts = cuts;
        add_material(b, waves, 256);
        add_quad(b, 0.5f, 0, 8.5f, 12);
        assert_ok(pack(b));
        assert_in_range(b->packing.facet_count, cuts ? 8 : 2, 2 + cuts);
        assert_shows(b, cuts ? 16 : 32, 0);
    }
}

static void picture_without_uvs_or_past_recognition_is_its_mean(void **state)
{
    (void)state;
    struct bench *b = bench_for(4, LARGE_PAGES, 1);
    b->order.most_cuts = 1000;
    add_material(b, waves, 256);
    add_quad(b, 0, 0, 1e5f, 1e5f);
    add_quad(b, NAN, NAN, NAN, NAN);
    add_quad(b, 1e30f, 0, -1e30f, 1);
    assert_ok(pack(b));
    assert_int_equal(b->packing.facet_count, 6);
    for (int i = 0; i < 6; i++)
        assert_true(
            are_near(shown(b, &b->packing.facets[i], (double[]){0.4, 0.3, 0.3}), 0x404040, 5));
}

static void black_of_a_cutout_stays_solid(void **state)
{
    (void)state;
    for (int32_t version = 3; version <= 4; version++) {
        struct bench *b = bench_for(version, SMALL_PAGES, 1);
        add_material(b, fence, 64)->flags =
            version == 3 ? PODFMT_MATERIAL_CUTOUT : PODFMT_MATERIAL_BLEND;
        add_quad(b, 0, 0, 1, 1);
        add_quad(b, 0.2f, 0.2f, 0.2f, 0.2f);
        add_quad(b, 0.1f, 0.2f, 0.1f, 0.2f);
        add_material(b, fence, 64);
        add_quad(b, 0, 0, 1, 0.25f);
        assert_ok(pack(b));
        assert_shows(b, 5, 0);
    }
}

static void plain_color_takes_no_page_unless_asked(void **state)
{
    (void)state;
    struct bench *b = bench_for(3, SMALL_PAGES, 1);
    add_material(b, NULL, 0)->color[0] = 0.2f;
    add_quad(b, NAN, NAN, NAN, NAN);
    assert_ok(pack(b));
    assert_int_equal(b->packing.page_count, 0);
    assert_int_equal(b->packing.facets[1].paint, 0x33FFFF);
    b->order.colors_on_pages = true;
    assert_ok(pack(b));
    assert_int_equal(b->packing.page_count, 1);
    assert_shows(b, 0, 0);
}

static void vertex_colors_blend_as_far_as_there_is_room(void **state)
{
    (void)state;
    for (uint32_t count = 20, random = 5; count <= 2000; count *= 100) {
        struct bench *b = bench_for(4, SMALL_PAGES, 1);
        b->order.colors_on_pages = true;
        add_material(b, NULL, 0);
        for (uint32_t i = 0; i < count; i++) {
            struct paint_triangle *triangle = add_triangle(b, UV({0}));
            for (int c = 0; c < 3; c++)
                triangle->colors[0][c] = triangle->colors[1][c] = triangle->colors[2][c] =
                    (float)(specimen_random(&random) % 256) / 255;
            triangle->colors[i % 3][1] *= i < 20 ? 0.3f : 0.95f;
        }
        assert_ok(pack(b));
        assert_int_equal(b->packing.page_count, 1);
        assert_shows(b, count == 20 ? 16 : 32, count == 20 ? 0 : 0.01);
    }
}

static void vertex_colors_tint_a_picture(void **state)
{
    (void)state;
    struct bench *b = bench_for(4, LARGE_PAGES, 4);
    add_material(b, noise, 16);
    for (int i = 0; i < 60; i++) {
        struct paint_triangle *triangle = add_triangle(b, UV({0, 0}, {1, 0}, {0, 1}));
        for (int c = 0; c < 3; c++)
            triangle->colors[c][i % 2] = (float)i / 60;
    }
    assert_ok(pack(b));
    assert_shows(b, 32, 0);
}

/* A set of one 8-bit page, with a palette of reds. */
static struct texture_set *set_of_reds(struct bench *b)
{
    struct texture_set *set = lasting_zeros(sizeof *set);
    struct page *page = lasting_zeros(sizeof *page);
    uint8_t *palette = lasting_zeros(PALETTE_SIZE);
    for (size_t i = 0; i < 256; i++)
        palette[3 * i] = (uint8_t)i;
    page->pixels = (struct list){lasting_zeros(65536), 65536, 0};
    page->regions = (struct list){lasting_zeros(sizeof(struct region)), 1, 0};
    *set = (struct texture_set){.pages = {page, 1, 0}, .palette = {palette, PALETTE_SIZE, 0}};
    b->order.set = set;
    return set;
}

static void new_picture_keeps_clear_of_regions_texels_and_faces(void **state)
{
    (void)state;
    for (int taken_by = 0; taken_by < 3; taken_by++) {
        struct bench *b = bench_for(3, LARGE_PAGES, 1);
        struct page *page = set_of_reds(b)->pages.items;
        podfmt_face face = {
            .corner_count = 3, .shading = PODFMT_SHADING_TEXTURE, .uvs = {{0, 0}, {255, 99}}};
        const struct mesh mesh = {.faces = {&face, 1, 0}}, *users = &mesh;
        if (taken_by == 0)
            *(struct region *)page->regions.items = (struct region){.right = 255, .top = 99};
        memset(page->pixels.items, taken_by == 1 ? 7 : 0, (size_t)100 * 256);
        b->order.users = &users;
        b->order.user_count = taken_by == 2;
        add_material(b, noise, 64)->color[1] = 0;
        b->materials[0].color[2] = 0;
        add_quad(b, 0, 0, 1, 1);
        assert_ok(pack(b));
        assert_shows(b, 0, 0);
        assert_in_range(b->packing.facets[0].uvs[0][1], 100, 102);
        assert_memory_equal(b->packing.pages[0].pixels.items, page->pixels.items,
                            (size_t)100 * 256);
        assert_true(b->packing.pages[0].regions.count == 2 && page->regions.count == 1);
        assert_true(!b->packing.new_palette && !b->heard.size);
    }
}

static void full_set_needs_another_page(void **state)
{
    (void)state;
    struct bench *b = bench_for(3, LARGE_PAGES, 1);
    struct texture_set *set = set_of_reds(b);
    memset(((struct page *)set->pages.items)->pixels.items, 1, 65536);
    add_material(b, fence, 64)->flags = PODFMT_MATERIAL_CUTOUT;
    add_quad(b, 0, 0, 1, 1);
    assert_fails(pack(b), VALUE, "no room on 1 texture page; allow more with --pages");
    b->order.most_pages = 2;
    *(uint8_t *)set->palette.items = 255;
    assert_ok(pack(b));
    assert_int_equal(b->packing.facets[0].paint, 1);
    assert_true(text_has((const char *)b->heard.data, "has no black"));
    assert_true(text_has((const char *)b->heard.data, "no near color for 50% of the texels"));
    memset(set->palette.items, 0, PALETTE_SIZE);
    assert_fails(pack(b), VALUE, "a palette of zeros");
}

static void each_failed_allocation_is_an_error(void **state)
{
    (void)state;
    struct bench *b = bench_for(3, SMALL_PAGES, 1);
    b->order.most_cuts = 20;
    b->order.colors_on_pages = true;
    add_material(b, noise, 8);
    add_quad(b, 0, 0, 2, 1.5f);
    add_material(b, NULL, 0);
    add_quad(b, 0, 0, 0, 0);
    b->triangles[3].colors[1][1] = 0;
    for (b->heap.fails_at = 1; b->heap.calls = 0, pack(b) != PODFMT_OK; b->heap.fails_at++)
        assert_true(failure.code == PODFMT_ERROR_MEMORY && b->heap.blocks == 0);
    assert_true(b->heap.fails_at > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picture_that_fits_keeps_every_pixel),
        cmocka_unit_test(only_used_parts_of_an_atlas_take_room),
        cmocka_unit_test(large_atlas_spreads_over_the_pages_it_may_use),
        cmocka_unit_test(table_of_colors_becomes_swatches),
        cmocka_unit_test(background_does_not_bleed_into_a_shrunken_picture),
        cmocka_unit_test(tiling_faces_are_cut_at_the_edges),
        cmocka_unit_test(picture_repeats_on_the_page_where_cuts_are_too_many),
        cmocka_unit_test(picture_without_uvs_or_past_recognition_is_its_mean),
        cmocka_unit_test(black_of_a_cutout_stays_solid),
        cmocka_unit_test(plain_color_takes_no_page_unless_asked),
        cmocka_unit_test(vertex_colors_blend_as_far_as_there_is_room),
        cmocka_unit_test(vertex_colors_tint_a_picture),
        cmocka_unit_test(new_picture_keeps_clear_of_regions_texels_and_faces),
        cmocka_unit_test(full_set_needs_another_page),
        cmocka_unit_test(each_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
