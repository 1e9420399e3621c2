#include "harness.h"

const size_t script_size = 0;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_format(data, size, PODFMT_KIND_LYT, PODFMT_KIND_LYT);
}
