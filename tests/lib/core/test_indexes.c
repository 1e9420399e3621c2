/* The indexes are those of the tables "Indexes" in docs/formats/. */
#include "support/by_page.h"
#include "support/specimen.h"

#include <stdio.h>

enum {
    OUT_OF_RANGE = 100,
    MOST = 256
};

static struct {
    const char *pattern;
    size_t hits;
} indexes[MOST];
static size_t index_count;

static void read_table(const char *page)
{
    char *line =
        strstr((char *)bytes_from_path(spelled("docs/formats/%s.md", page)).data, "\n## Indexes");
    assert_non_null(line);
    line = strstr(line, "\n| `");
    for (char *next; strncmp(line, "\n| `", 4) == 0; line = next) {
        next = strchr(line + 1, '\n');
        for (char *at = line + 3; *at == '`'; at += strcspn(at, "`|")) {
            size_t size = strcspn(++at, "`");
            indexes[index_count++].pattern = (char *)bytes_of(at, size).data;
            at += size + 1;
        }
    }
}

static bool matches(const char *path, const char *pattern)
{
    for (; *pattern && *pattern == *path; pattern++, path++)
        if (pattern[0] == '[' && pattern[1] == ']')
            path = strchr(path, ']') - 1;
    return !*pattern && !*path;
}

static bool ends_as(const char *path, const char *pattern)
{
    const char *dot = strchr(path, '.');
    return matches(path, pattern) || (dot && ends_as(dot + 1, pattern));
}

/* The first field of each path that differs in more than its numbers. */
struct found {
    char paths[MOST][252], shapes[MOST][252];
    size_t count;
};

static int find_index(void *user, const podfmt_field *field)
{
    struct found *found = user;
    size_t i = 0, size = 0;
    if (field->type > PODFMT_TYPE_I32 || strstr(field->path, ".uvs[") ||
        ends_as(field->path, "vertices[3]"))
        return 0;
    bool is_index = false;
    for (; i < index_count; i++)
        if (ends_as(field->path, indexes[i].pattern)) {
            indexes[i].hits++;
            is_index = true;
        }
    if (!is_index)
        return 0;
    char shape[252] = "";
    for (const char *c = field->path; *c; c++)
        if (*c < '0' || *c > '9')
            shape[size++] = *c;
    for (i = 0; i < found->count; i++)
        if (strcmp(found->shapes[i], shape) == 0)
            return 0;
    memcpy(found->shapes[found->count], shape, sizeof shape);
    snprintf(found->paths[found->count++], sizeof found->paths[0], "%s", field->path);
    return 0;
}

static int stop_at_warning(void *start, const podfmt_error *warning)
{
    return strncmp(warning->message, start, strlen(start)) == 0 &&
           strstr(warning->message, "out of range") &&
           strncmp(warning->path, start, strlen(warning->path)) == 0 && warning->path[0];
}

static void sweep_file(podfmt_file *file)
{
    static struct found found;
    found.count = 0;
    assert_ok(podfmt_visit(file, "", PODFMT_VISIT_LEAVES, find_index, &found, &failure));
    for (size_t i = 0; i < found.count; i++) {
        const char *path = found.paths[i];
        double before = number_at(file, path);
        char start[300];
        snprintf(start, sizeof start, "%s is %d", path, OUT_OF_RANGE);
        set_number(file, path, OUT_OF_RANGE);
        if (podfmt_check(file, stop_at_warning, start, NULL) != PODFMT_ERROR_STOPPED)
            fail_msg("no warning that %s", start);
        set_number(file, path, before);
    }
}

static void each_index_of_each_layout_warns_when_out_of_range(void **state)
{
    (void)state;
    static const char *const pages[] = {"mesh",  "track", "pictures", "replay",
                                        "sound", "vob",   "lfs-track"};
    for (size_t i = 0; i < LENGTH(pages); i++)
        read_table(pages[i]);
    size_t count;
    const struct specimen *all = specimen_list(&count);
    for (size_t i = 0; i < count; i++)
        sweep_file(lasting_file(specimen_grow(&all[i], (uint32_t)i, true)));
    assert_true(index_count >= 50);
    for (size_t i = 0; i < index_count; i++)
        if (!indexes[i].hits)
            fail_msg("no specimen has %s", indexes[i].pattern);
}

static void assert_limits(podfmt_file *file, const char *path, int low, int high)
{
    double before = number_at(file, path);
    for (int value = low - 1; value <= high + 1;
         value += value == low && high > low ? high - low : 1)
        if (podfmt_set_int(file, path, value, NULL) == PODFMT_OK)
            assert_int_equal(strstr(warnings_of(file), spelled("%s is %d", path, value)) != NULL,
                             value < low || value > high);
    set_number(file, path, before);
}

static void values_outside_their_described_range_warn(void **state)
{
    (void)state;
    podfmt_file *car = load_bytes(car_by_page((struct car_plan){4, .name = "CAR"}), "C.BV4");
    assert_limits(car, "params.drive", 1, 3);
    assert_limits(car, "params.gear_count", 1, 9);
    assert_limits(car, "headlight.shape", 0, 2);
    assert_limits(car, "headlight.falloff", 0, 2);
    assert_limits(car, "body_sets[0].pieces[0].mesh.faces[0].uvs[3][1]", 0, 255);
    assert_limits(car, "body_sets[0].pieces[0].mesh.faces[1].color", 0, 0xFFFFFF);
    set_number(car, "params.mass", 0);
    assert_warns(car, "params.mass is not above 0");

    podfmt_file *track = load_data("track-v6-retail.BL6");
    assert_limits(track, "sectors[0].brightness[0]", 0, 127);
    assert_limits(track, "opponents[0].drivers.items[0].temper", 1, 3);
    set_number(track, "directions[0].levels[0].lines.stretches[0].trails[0].rule", 0x107);
    assert_warns(track, "rule has the action 7");

    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL),
                *smx = load_bytes(smx_by_page(), NULL);
    assert_limits(vob, "objects[0].triangles[0].lod", 0, 2);
    assert_limits(vob, "objects[0].mappings[0].direction", 0, 6);
    assert_limits(vob, "objects[0].cutouts[0].transparency", 0, 4);
    assert_limits(smx, "has_colors", 1, 1);
    assert_limits(smx, "dimensions", 3, 3);
    assert_limits(load_data("sounds.MEG"), "resources.items[0].spatial", 0, 1);
}

static void lists_that_go_with_the_sectors_must_be_as_long(void **state)
{
    (void)state;
    podfmt_file *track = load_data("track-v9-retail.BL9");
    size_t count = count_at(track, "sectors");
    insert_items(track, "sectors", 0, 1);
    const char *words = spelled("has %u items, and not one for each of the %u sectors",
                                (unsigned)count, (unsigned)count + 1);
    assert_warns(track, spelled("zones %s", words));
    assert_warns(track, spelled("lighting.by_sector %s", words));
}

static void track_needs_sectors_and_a_forward_grid(void **state)
{
    (void)state;
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL);
    assert_string_equal(warnings_of(track),
                        "sectors is empty, so there is nothing to drive on\n"
                        "directions[0].grid has no slots, so no car can start\n");
    assert_warns(new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_OEM), "grid has no slots");
}

static void block_size_must_be_that_of_the_version(void **state)
{
    (void)state;
    struct bytes payload = car_payload_by_page((struct car_plan){9, .name = "CAR"});
    assert_warns(load_bytes(wrapped(payload, 0xEFA9, 0x4000), "C.BV9"),
                 "container.block_size is 16384, but the game's files of this version have 6144");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_index_of_each_layout_warns_when_out_of_range),
        cmocka_unit_test(values_outside_their_described_range_warn),
        cmocka_unit_test(lists_that_go_with_the_sectors_must_be_as_long),
        cmocka_unit_test(track_needs_sectors_and_a_forward_grid),
        cmocka_unit_test(block_size_must_be_that_of_the_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
