#include "support/by_page.h"
#include "support/pile.h"

struct tree {
    const podfmt_file *file;
    struct pile lines;
};

static int add_line(void *user, const podfmt_field *field)
{
    struct tree *tree = user;
    pile_add_text(&tree->lines, field->path);
    pile_add(&tree->lines, (int64_t[]){field->type, field->flags, field->size, field->integer}, 32);
    return 0;
}

static int add_with_members(void *user, const podfmt_field *field)
{
    struct tree *tree = user;
    add_line(tree, field);
    return field->type >= PODFMT_TYPE_LIST &&
           podfmt_visit(tree->file, field->path, PODFMT_VISIT_MEMBERS, add_with_members, tree,
                        NULL);
}

static void assert_same_tree(const podfmt_file *file, const char *path)
{
    struct tree all = {.file = file}, members = {.file = file};
    assert_ok(podfmt_visit(file, path, PODFMT_VISIT_ALL, add_line, &all, &failure));
    assert_ok(podfmt_visit(file, path, PODFMT_VISIT_MEMBERS, add_with_members, &members, &failure));
    assert_true(all.lines.size > 0 &&
                pile_holds(&all.lines, members.lines.data, members.lines.size));
    pile_free(&all.lines);
    pile_free(&members.lines);
}

static void all_is_members_within_members(void **state)
{
    (void)state;
    for (const struct example *example = all_examples(); example->name; example++)
        assert_same_tree(load_bytes(example->bytes, example->name), "");
    podfmt_file *track = load_data("track-key-5ca8.BL4");
    assert_same_tree(track, "textures.pages");
    assert_same_tree(track, "sectors[0].mesh.faces[0].vertices");
    assert_same_tree(load_bytes(vob_by_page(251, 0), NULL), "objects");
    assert_fails(podfmt_visit(track, "name", PODFMT_VISIT_ALL, add_line, NULL, &failure), VALUE,
                 "a list or a record");
}

static int stop_at_a_page(void *user, const podfmt_field *field)
{
    (void)user;
    return strstr(field->path, "pixels") != NULL;
}

static void a_callback_stops_it_at_any_depth(void **state)
{
    (void)state;
    assert_fails(podfmt_visit(load_data("car-v4-retail.BV4"), "", PODFMT_VISIT_ALL, stop_at_a_page,
                              NULL, &failure),
                 STOPPED, "stopped");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_is_members_within_members),
        cmocka_unit_test(a_callback_stops_it_at_any_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
