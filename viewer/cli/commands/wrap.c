#include "cli/extension.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"

#include <stdlib.h>
#include <string.h>

/* A payload that no layout walks is written all the same: trying it in the game is the point. */
static enum status write_unreadable(const struct call *call, const struct buffer *wrapped,
                                    const struct input *like, const podfmt_error *error)
{
    const char *out = call->arguments[1];
    const char *extension = extension_of(like->path);
    enum status status = *extension ? check_extension(out, extension) : STATUS_OK;
    if (status == STATUS_OK)
        status = write_file(out, wrapped->data, wrapped->size, option(call, "force") != NULL);
    if (status == STATUS_OK)
        warning("%s: written, but it cannot be read back: %s", out, error->message);
    return status;
}

static enum status write_wrapped(const struct call *call, const struct buffer *wrapped,
                                 const struct input *like, podfmt_options *options)
{
    podfmt_options_set_name(options,
                            kind_by_extension(like->path) ? like->path : call->arguments[1]);
    podfmt_error error;
    podfmt_file *file = podfmt_load_memory(wrapped->data, wrapped->size, options, &error);
    enum status status = file ? save_game_file(call, file, call->arguments[1])
                              : write_unreadable(call, wrapped, like, &error);
    podfmt_file_free(file);
    return status;
}

static enum status wrap_like(const struct call *call, const struct input *payload,
                             const struct input *like)
{
    podfmt_options *options = library_options(call);
    struct buffer wrapped = {0};
    podfmt_cipher cipher, own;
    podfmt_error error;
    enum status status;
    if (podfmt_unwrap(like->bytes, like->size, &cipher, NULL, NULL, options, &error) != PODFMT_OK)
        status = fail_with(like->label, &error);
    else if (podfmt_unwrap(payload->bytes, payload->size, &own, NULL, NULL, options, NULL) ==
                 PODFMT_OK &&
             own.key == cipher.key)
        status =
            fail("%s: this is a container already; 'unwrap' gives its payload", payload->label);
    else if (podfmt_wrap(payload->bytes, payload->size, &cipher, append_bytes, &wrapped, options,
                         &error) != PODFMT_OK)
        status = fail_with(payload->label, &error);
    else
        status = write_wrapped(call, &wrapped, like, options);
    free(wrapped.data);
    podfmt_options_free(options);
    return status;
}

static enum status run(struct call *call)
{
    const char *name = option(call, "like");
    if (!name)
        return wrong_call(call, "wrap needs --like NAME, the container to take the cipher from");
    if (strcmp(name, "-") == 0 && strcmp(call->arguments[0], "-") == 0)
        return wrong_call(call, "PAYLOAD and --like cannot both be standard input");
    struct input payload, like = {0};
    enum status status = STATUS_FAILED;
    if (read_input(call, call->arguments[0], &payload) && find_and_read_input(call, name, &like))
        status = wrap_like(call, &payload, &like);
    close_input(&payload);
    close_input(&like);
    return status;
}

static const struct command_option options[] = {
    {"like", "NAME", "the container whose key and block size to use"}, FORCE_OPTION, {0}};

const struct command wrap_command = {
    .name = "wrap",
    .arguments = "PAYLOAD OUT --like NAME",
    .summary = "put a payload back into a container",
    .details = "Enciphers a payload as NAME is enciphered. It fills the last block with zeros,\n"
               "and works out the checksums and the file's size. The offsets stay as they are.\n",
    .example = "wrap payload.bin NEW.BV4 --like scorp",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = options,
    .run = run};
