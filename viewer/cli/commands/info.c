#include "cli/info/describe.h"
#include "cli/input.h"
#include "cli/print.h"

#include <stdlib.h>

typedef void (*describe_fn)(const podfmt_file *file, json_t *facts);

static const describe_fn describers[] = {[PODFMT_KIND_CONTAINER] = describe_container,
                                         [PODFMT_KIND_CAR] = describe_car,
                                         [PODFMT_KIND_TRACK] = describe_track,
                                         [PODFMT_KIND_PICTURES] = describe_pictures,
                                         [PODFMT_KIND_STILL] = describe_still,
                                         [PODFMT_KIND_DICTIONARY] = describe_dictionary,
                                         [PODFMT_KIND_TRACK_LIST] = describe_list,
                                         [PODFMT_KIND_CAR_LIST] = describe_list,
                                         [PODFMT_KIND_SOUND_BANK] = describe_sound_bank,
                                         [PODFMT_KIND_REPLAY] = describe_replay,
                                         [PODFMT_KIND_GHOSTS] = describe_ghosts,
                                         [PODFMT_KIND_VOB] = describe_vob,
                                         [PODFMT_KIND_SMX] = describe_smx,
                                         [PODFMT_KIND_PTH] = describe_pth};

static void measure(const struct call *call, const struct input *input, json_t *facts)
{
    podfmt_options *options = library_options(call);
    podfmt_error error;
    podfmt_scene *scene = podfmt_scene_new(input->file, options, &error);
    if (!scene) {
        char *why = explain(&error);
        warning("%s: not measured: %s", input->label, why);
        free(why);
    }
    describe_dimensions(scene, facts);
    podfmt_scene_free(scene);
    podfmt_options_free(options);
}

static void show(const struct call *call, const struct input *input)
{
    const podfmt_layout *layout = podfmt_file_layout(input->file);
    json_t *facts = json_object();
    describers[layout->kind](input->file, facts);
    if (layout->kind == PODFMT_KIND_CAR || layout->kind == PODFMT_KIND_VOB)
        measure(call, input, facts);
    if (option(call, "json")) {
        json_t *all = json_pack("{so}", "path", json_text(input->path));
        add_layout(all, layout);
        put_count(all, "size", input->size);
        put(all, "triangles", json_null());
        json_object_update(all, facts);
        print_json(all);
    } else {
        char *what = layout_text(layout);
        print_line("%s: %s, %zu bytes", input->label, what, input->size);
        print_facts(facts);
        free(what);
    }
    json_decref(facts);
}

static enum status run(struct call *call)
{
    struct input input;
    bool loaded = load_input(call, call->arguments[0], &input);
    if (loaded)
        show(call, &input);
    close_input(&input);
    return loaded ? STATUS_OK : STATUS_FAILED;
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
    .run = run};
