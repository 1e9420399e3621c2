/* Seeded property tests: random files, made through the public interface, are read back. */
#include "sweep.h"

#include "support/diff_invariants.h"
#include "support/edit_script.h"
#include "support/scene_invariants.h"

static void keep_all_promises(const struct subject *subject, const podfmt_file *file, size_t seed)
{
    struct pile saved = {0};
    keep_promise(subject, edited_broken_promise(file), seed);
    assert_int_equal(pile_save(&saved, file, NULL), PODFMT_OK);
    keep_promise(subject, bytes_broken_promise(saved.data, saved.size, subject->options), seed);
    pile_free(&saved);

    podfmt_scene *scene = podfmt_scene_new(file, NULL, NULL);
    if (scene)
        keep_promise(subject, scene_broken_promise(scene), seed);
    podfmt_scene_free(scene);
}

SWEEP(a_new_file_is_read_back)
{
    podfmt_file *file = podfmt_file_new(&subject->specimen->layout, NULL, NULL);
    keep_all_promises(subject, file, 0);
    podfmt_file_free(file);
}

SWEEP(a_random_file_is_read_back)
{
    const podfmt_layout *layout = &subject->specimen->layout;
    for (uint32_t n = 0; n < (layout->version ? 1 : 20); n++) {
        uint32_t seed = 1000 + n + (uint32_t)subject->bytes.size;
        podfmt_file *file = specimen_grow(subject->specimen, seed, true);
        keep_all_promises(subject, file, seed);
        podfmt_file_free(file);
    }
}

SWEEP(a_specimen_is_told_by_its_bytes)
{
    podfmt_file *file =
        podfmt_load_memory(subject->bytes.data, subject->bytes.size, subject->options, NULL);
    assert_non_null(file);
    assert_memory_equal(podfmt_file_layout(file), &subject->specimen->layout,
                        sizeof(podfmt_layout));
    podfmt_file_free(file);
}

SWEEP(random_edits_are_read_back)
{
    /* One number can ask for 256 MiB of zeros. */
    podfmt_options_set(subject->options, PODFMT_OPTION_MAX_MEMORY, 1 << 20, NULL);
    size_t made = 0;
    uint32_t random = (uint32_t)subject->bytes.size;
    podfmt_file *file =
        podfmt_load_memory(subject->bytes.data, subject->bytes.size, subject->options, NULL);
    for (size_t n = 0; n < 200; n++) {
        uint8_t edit[EDIT_SIZE];
        podfmt_status status;
        edit_at_random(edit, &random);
        keep_promise(subject, edit_broken_promise(file, edit, &status), n);
        made += status == PODFMT_OK;
        if (n % 20 == 0)
            keep_promise(subject, edited_broken_promise(file), n);
    }
    assert_true(made > 20);
    podfmt_options_set(subject->options, PODFMT_OPTION_MAX_MEMORY, 0, NULL);
    keep_all_promises(subject, file, 200);
    podfmt_file_free(file);
}

SWEEP(each_edit_is_a_difference)
{
    podfmt_options_set(subject->options, PODFMT_OPTION_MAX_MEMORY, 1 << 20, NULL);
    uint32_t random = 1 + (uint32_t)subject->bytes.size;
    podfmt_file *files[2];
    for (int i = 0; i < 2; i++)
        files[i] =
            podfmt_load_memory(subject->bytes.data, subject->bytes.size, subject->options, NULL);
    for (size_t n = 0; n < 20; n++) {
        uint8_t edit[EDIT_SIZE];
        podfmt_status status;
        edit_at_random(edit, &random);
        keep_promise(subject, edit_broken_promise(files[1], edit, &status), n);
        keep_promise(subject, diff_broken_promise(files[0], files[1]), n);
        keep_promise(subject, edit_broken_promise(files[0], edit, &status), n);
    }
    podfmt_file *other = specimen_grow(subject->specimen, random, true);
    keep_promise(subject, diff_broken_promise(files[0], other), 20);
    podfmt_file_free(other);
    podfmt_file_free(files[0]);
    podfmt_file_free(files[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_is_read_back),
        cmocka_unit_test(a_random_file_is_read_back),
        cmocka_unit_test(a_specimen_is_told_by_its_bytes),
        cmocka_unit_test(random_edits_are_read_back),
        cmocka_unit_test(each_edit_is_a_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
