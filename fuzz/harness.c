#include "harness.h"

#include "support/file_invariants.h"
#include <stdio.h>
#include <stdlib.h>

void keep_promise(const char *broken)
{
    if (broken) {
        fprintf(stderr, "Broken promise: %s\n", broken);
        abort();
    }
}

podfmt_options *options_for(size_t size)
{
    /* Their number is prime, as a container's size is a multiple of its block's. */
    static const char *const names[13] = {
        NULL,    "A.BV3", "A.BL4", "A.BV5",        "A.BL6",        "A.BV7",       "A.BL8",
        "A.BV9", "A.IMG", "A.MEG", "CIRCUITS.BIN", "VOITURES.BIN", "VOITURE2.BIN"};
    podfmt_options *options = podfmt_options_new();
    podfmt_options_set_name(options, names[size % 13]);
    return options;
}

int fuzz_format(const uint8_t *data, size_t size, podfmt_kind first, podfmt_kind last)
{
    podfmt_options *options = options_for(size);
    podfmt_kind kind;
    /* The last bytes are a checksum, or anything. */
    podfmt_options_set(options, PODFMT_OPTION_PARTIAL, size > 0 && data[size - 1] & 1, NULL);
    if (!podfmt_detect_memory(data, size, options, &kind, NULL) && kind >= first && kind <= last)
        keep_promise(bytes_broken_promise(data, size, options));
    podfmt_options_free(options);
    return 0;
}
