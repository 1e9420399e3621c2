/* A few edits by path, and then a check, a comparison, and a save that must load again. */
#include "harness.h"

#include "support/diff_invariants.h"
#include "support/file_invariants.h"

const size_t script_size = EDIT_SCRIPT_SIZE;

static int take_warning(void *user, const podfmt_error *warning)
{
    (void)user;
    keep_promise(error_broken_promise(PODFMT_OK, warning));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < script_size)
        return 0;
    /* One number can ask for 256 MiB of zeros, which only slows the search. */
    podfmt_options *options = options_for(size);
    podfmt_options_set(options, PODFMT_OPTION_MAX_MEMORY, 1 << 21, NULL);
    podfmt_file *file = podfmt_load_memory(data + script_size, size - script_size, options, NULL);
    podfmt_status status;
    for (size_t at = 0; file && at < script_size; at += EDIT_SIZE)
        keep_promise(edit_broken_promise(file, data + at, &status));
    if (file) {
        podfmt_file *before =
            podfmt_load_memory(data + script_size, size - script_size, options, NULL);
        podfmt_check(file, take_warning, NULL, NULL);
        keep_promise(diff_broken_promise(before, file));
        keep_promise(edited_broken_promise(file));
        podfmt_file_free(before);
    }
    podfmt_file_free(file);
    podfmt_options_free(options);
    return 0;
}
