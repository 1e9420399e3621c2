#include "cli/facts.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/print.h"

#include <podfmt/exchange.h>
#include <stdlib.h>

static void print_for_people(const struct input *input, json_t *facts)
{
    static const char *const said_already[] = {"kind", "version", "release", "size",
                                               "reading_stopped"};
    char *what = layout_text(podfmt_file_layout(input->file));
    print_line("%s: %s, %zu bytes", input->label, what, input->size);
    free(what);
    for (size_t i = 0; i < sizeof said_already / sizeof *said_already; i++)
        json_object_del(facts, said_already[i]);
    print_facts(facts);
}

static enum status show(const struct call *call, const struct input *input)
{
    struct buffer text = {0};
    podfmt_error error;
    print_messages(call->options, input->label);
    if (podfmt_info(input->file, append_bytes, &text, call->options, &error))
        return call_failed(call, input->label, &error);
    json_t *facts = must(json_loadb((const char *)text.data, text.size, 0, NULL));
    free(text.data);
    if (option(call, "json")) {
        json_t *all = must(json_pack("{so}", "path", json_text(input->path)));
        json_object_update(all, facts);
        print_json(all);
    } else {
        print_for_people(input, facts);
    }
    json_decref(facts);
    return STATUS_OK;
}

static enum status run(struct call *call)
{
    struct input input;
    enum status status =
        load_input(call, call->arguments[0], &input) ? show(call, &input) : STATUS_FAILED;
    close_input(&input);
    return status;
}

static const struct command_option options[] = {{"json", NULL, "print JSON"}, {0}};

const struct command info_command = {
    .name = "info",
    .arguments = "NAME",
    .summary = "what a file holds",
    .details = "Tells what a file holds: a car's ratings, wheels and handling, a track's length\n"
               "and opponents, a bank's sounds, and so on. 'fields' shows every field.\n",
    .example = "info scorp",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = options,
    .loads_partly = true,
    .run = run};
