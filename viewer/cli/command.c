#include "cli/command.h"

#include "cli/alloc.h"
#include "cli/number.h"
#include "cli/print.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *option(const struct call *call, const char *name)
{
    for (int i = call->given_count - 1; i >= 0; i--)
        if (strcmp(call->given[i].name, name) == 0)
            return call->given[i].value;
    return NULL;
}

bool option_int(const struct call *call, const char *name, int64_t min, int64_t max, int64_t *value)
{
    const char *text = option(call, name);
    if (!text || (parse_int(text, value) && *value >= min && *value <= max))
        return true;
    wrong_call(call, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", name,
               min, max, text);
    return false;
}

enum status wrong_call(const struct call *call, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *message = format_list(format, values);
    va_end(values);
    fail("%s", message);
    free(message);
    if (call->command)
        note("Try 'pod-viewer %s --help'.", call->command->name);
    else
        note("Try 'pod-viewer --help'.");
    return STATUS_WRONG_CALL;
}

podfmt_options *library_options(const struct call *call)
{
    podfmt_options *options = must(podfmt_options_new());
    podfmt_options_set(options, PODFMT_OPTION_MAX_INPUT, call->max_input, NULL);
    podfmt_options_set(options, PODFMT_OPTION_MAX_MEMORY, call->max_memory, NULL);
    podfmt_options_set(options, PODFMT_OPTION_PARTIAL, call->command->loads_partly, NULL);
    return options;
}

static int print_message(void *label, podfmt_level level, const podfmt_error *message)
{
    char *text = explain(message);
    if (level == PODFMT_LEVEL_PROGRESS)
        show_step(text, (unsigned)message->offset / 10);
    else
        print_at_level(level, label, text);
    free(text);
    return 0;
}

void print_messages(podfmt_options *options, const char *label)
{
    podfmt_options_set_listener(options, print_message, (void *)label);
}

enum status take_choices(struct call *call)
{
    call->options = library_options(call);
    print_messages(call->options, NULL);
    for (int i = 0; i < call->given_count; i++) {
        const char *name = call->given[i].name;
        podfmt_error error;
        podfmt_status status =
            podfmt_options_choose(call->options, name, option(call, name), &error);
        if (status != PODFMT_OK && status != PODFMT_ERROR_PATH)
            return call_failed(call, NULL, &error);
    }
    return STATUS_OK;
}

enum status call_failed(const struct call *call, const char *label, const podfmt_error *error)
{
    char *text = explain(error);
    const char *before = label ? label : "", *colon = label ? ": " : "";
    enum status status = error->code == PODFMT_ERROR_ARGUMENT
                             ? wrong_call(call, "%s%s%s", before, colon, text)
                             : fail("%s%s%s", before, colon, text);
    free(text);
    return status;
}
