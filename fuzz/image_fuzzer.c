/* Reads any bytes as a picture: DDS, PNG, JPEG, BMP or TGA. */
#include "harness.h"

#include "support/file_invariants.h"
#include "support/stand_ins.h"
#include <podfmt/exchange.h>

const size_t script_size = 0;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct heap heap = {0};
    podfmt_options *options = podfmt_options_new();
    heap_serve(&heap, options);
    podfmt_options_set(options, PODFMT_OPTION_MAX_MEMORY, 4 << 20, NULL);
    podfmt_error error;
    podfmt_image *image = podfmt_read_picture(data, size, options, &error);
    if (!image)
        keep_promise(error_broken_promise(error.code, &error));
    else
        keep_promise(image->width && image->height ? NULL : "a picture has no pixels");
    podfmt_image_free(image);
    podfmt_options_free(options);
    keep_promise(heap.blocks ? "a block was not given back" : NULL);
    return 0;
}
