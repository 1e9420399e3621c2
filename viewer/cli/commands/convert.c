#include "cli/disk.h"
#include "cli/donor.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"

#include <stdlib.h>

/* A car's colors cross between 8 and 16 bits by a palette that only two versions together give:
 * those of --like, else the car's own, else those of the game's car of its name. */
static bool choose_donor(struct call *call, const struct input *input, const podfmt_name_info *to,
                         struct donor *donor)
{
    podfmt_picture page;
    bool has_pages = podfmt_file_layout(input->file)->kind == PODFMT_KIND_CAR &&
                     podfmt_get_picture(input->file, "textures.pages[0]", &page, NULL) == PODFMT_OK;
    bool lacks_palette = has_pages && page.flags & PODFMT_PICTURE_ZERO_PALETTE;
    bool for_palette = has_pages && to->bits == (lacks_palette ? 16 : 8);
    const char *like = option(call, "like");
    if (for_palette && lacks_palette && !like) {
        donor->twin = load_twin(call, input);
        podfmt_options_set_twin(call->options, donor->twin);
    }
    if (like)
        return load_donor(call, like, to->version, for_palette, donor);
    if (for_palette && !donor->twin &&
        (find_namesake(call, input->path, donor) || find_namesake(call, call->arguments[1], donor)))
        note("the palette is recovered from %s and its 16-bit version", donor->input.path);
    return true;
}

static enum status save(const struct call *call, const podfmt_file *file, const char *out)
{
    enum status status = save_one_version(call, file, out);
    if (status == STATUS_OK) {
        char *layout = layout_text(podfmt_file_layout(file));
        print_line("%s: %s", out, layout);
        free(layout);
    }
    return status;
}

static enum status convert(struct call *call, const struct input *input, const char *out)
{
    podfmt_name_info to;
    podfmt_about_name(out, &to);
    const podfmt_layout *from = podfmt_file_layout(input->file);
    const podfmt_kind_info *kind = podfmt_about_kind(from->kind);
    if (!(kind->traits & PODFMT_TRAIT_VERSIONS))
        return fail("%s: only POD's cars and tracks have versions, and this is a %s; 'export' "
                    "gives the formats of other programs",
                    input->label, kind->title);
    if (to.kind != from->kind || to.version == 0)
        return wrong_call(call, "%s: the extension must tell the version to make, %s3 to %s9", out,
                          kind->extension, kind->extension);
    if (path_exists(out) && !option(call, "force"))
        return fail("%s: it exists already; --force replaces it", out);

    struct donor donor = {0};
    enum status status = STATUS_FAILED;
    if (choose_donor(call, input, &to, &donor)) {
        podfmt_error error;
        print_messages(call->options, out);
        podfmt_file *file =
            podfmt_convert(input->file, to.version, donor.input.file, call->options, &error);
        status = file ? save(call, file, out) : call_failed(call, input->label, &error);
        podfmt_file_free(file);
    }
    close_donor(call, &donor);
    return status;
}

static enum status run(struct call *call)
{
    struct input input;
    enum status status = load_input(call, call->arguments[0], &input)
                             ? convert(call, &input, call->arguments[1])
                             : STATUS_FAILED;
    close_input(&input);
    return status;
}

static const struct command_option options[] = {
    {"release", "NAME", "retail, oem or arcade (default: its own)"},
    {"like", "NAME", "a car or track of the game, to give the palette and what is lacking"},
    {"name", "NAME", "the name inside a track that has none (default: its file's)"},
    FORCE_OPTION,
    {0}};

const struct command convert_command = {
    .name = "convert",
    .arguments = "NAME OUT",
    .summary = "write a POD car or track in another version or release",
    .details = "OUT's extension tells the version, from 3 to 9. It says what that cannot hold,\n"
               "and what it had to make up. An 8-bit car takes the palette of --like, or of the\n"
               "car of its name in the data folder, if that is there in 8 and in 16 bits.\n"
               "No converted file has been tried in the game.\n",
    .example = "convert TAXI.BV4 TAXI.BV3 --like scorp",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = options,
    .run = run};
