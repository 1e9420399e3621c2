#include "cli/extension.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/print.h"

#include <inttypes.h>
#include <stdlib.h>

static enum status write_payload(const struct call *call, const struct input *input,
                                 const char *out)
{
    podfmt_options *options = library_options(call);
    struct buffer payload = {0};
    podfmt_cipher cipher;
    podfmt_error error;
    enum status status;
    if (podfmt_unwrap(input->bytes, input->size, &cipher, append_bytes, &payload, options,
                      &error) == PODFMT_OK)
        status = write_file(out, payload.data, payload.size, option(call, "force") != NULL);
    else
        status = fail_with(input->label, &error);
    if (status == STATUS_OK)
        note("%zu bytes of payload; key 0x%04" PRIX32 ", blocks of %" PRIu32 " bytes", payload.size,
             cipher.key, cipher.block_size);
    free(payload.data);
    podfmt_options_free(options);
    return status;
}

static enum status run(struct call *call)
{
    const char *out = call->arguments[1];
    enum status status = check_extension(out, ".bin");
    if (status != STATUS_OK)
        return status;
    struct input input;
    status = find_and_read_input(call, call->arguments[0], &input)
                 ? write_payload(call, &input, out)
                 : STATUS_FAILED;
    close_input(&input);
    return status;
}

static const struct command_option options[] = {FORCE_OPTION, {0}};

const struct command unwrap_command = {
    .name = "unwrap",
    .arguments = "NAME OUT",
    .summary = "write a container's deciphered payload",
    .details = "Writes the deciphered payload of a POD container, without the checksums. The\n"
               "payload need not be of a known layout. 'wrap' puts an edited one back.\n",
    .example = "unwrap scorp payload.bin",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = options,
    .run = run};
