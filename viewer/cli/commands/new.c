#include "cli/disk.h"
#include "cli/donor.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"

#include <stdlib.h>
#include <string.h>

/* The layout that OUT's name claims, if it is one of `what`. */
static enum status find_layout(const struct call *call, const char *what, const char *out,
                               podfmt_layout *layout)
{
    bool is_car = strcmp(what, "car") == 0;
    if (!is_car && strcmp(what, "track") != 0)
        return wrong_call(call, "new makes a car or a track, not '%s'", what);
    podfmt_name_info name;
    podfmt_about_name(out, &name);
    *layout = (podfmt_layout){.kind = name.kind, .version = name.version};
    if (podfmt_about_kind(name.kind)->traits & (is_car ? PODFMT_TRAIT_CAR : PODFMT_TRAIT_COURSE))
        return STATUS_OK;
    return wrong_call(call, "%s: the extension must tell what %s to make, such as %s", out, what,
                      is_car ? ".BV4 or .vob" : ".BL4");
}

/* An option that takes a list may also be given several times. */
static void join_values(const struct call *call, const char *name)
{
    char *list = NULL;
    for (int i = 0; i < call->given_count; i++) {
        if (strcmp(call->given[i].name, name) != 0)
            continue;
        char *longer =
            format_text("%s%s%s", list ? list : "", list ? "," : "", call->given[i].value);
        free(list);
        list = longer;
    }
    if (podfmt_options_choose(call->options, name, list, NULL) != PODFMT_OK)
        must(NULL);
    free(list);
}

static enum status stage_both(const struct call *call, const struct output_folder *folder,
                              const podfmt_file *file, const podfmt_image *skin, const char *out,
                              const char *skin_path)
{
    struct buffer car = {0}, png = {0};
    podfmt_error error;
    enum status status =
        podfmt_save_stream(file, append_bytes, &car, &error) ||
                podfmt_write_picture(skin, append_bytes, &png, call->options, &error)
            ? call_failed(call, out, &error)
            : write_into_folder(folder, base_name(out), car.data, car.size);
    if (status == STATUS_OK)
        status = write_into_folder(folder, base_name(skin_path), png.data, png.size);
    free(car.data);
    free(png.data);
    return status;
}

/* Both arrive, or neither. The skin is not named like OUT alone, as the model's texture may be. */
static enum status save_with_skin(const struct call *call, const podfmt_file *file,
                                  const podfmt_image *skin, const char *out)
{
    char *path = format_text("%.*s_skin.png", (int)(strlen(out) - strlen(extension_of(out))), out);
    char *home = folder_of(out);
    struct output_folder folder;
    enum status status = open_output_folder(call, home, &folder);
    if (status == STATUS_OK)
        status = close_output_folder(&folder, stage_both(call, &folder, file, skin, out, path));
    if (status == STATUS_OK) {
        print_warnings(out, file);
        print_line("%s: written; render --skin shows the car in it", path);
    }
    free(home);
    free(path);
    return status;
}

static enum status make(struct call *call, const podfmt_layout *layout, const podfmt_file *donor)
{
    const char *path = call->arguments[1], *out = call->arguments[2];
    podfmt_scene *model = load_model(call, path);
    if (!model)
        return STATUS_FAILED;
    podfmt_image *skin;
    podfmt_error error;
    podfmt_options_set_name(call->options, out);
    podfmt_file *file = podfmt_make(layout, model, donor, &skin, call->options, &error);
    podfmt_scene_free(model);
    enum status status = !file  ? call_failed(call, NULL, &error)
                         : skin ? save_with_skin(call, file, skin, out)
                                : save_game_file(call, file, out);
    if (status == STATUS_OK)
        print_line("%s: written; nothing made here has been tried in the game", out);
    podfmt_image_free(skin);
    podfmt_file_free(file);
    return status;
}

static enum status run(struct call *call)
{
    podfmt_layout layout;
    enum status status = find_layout(call, call->arguments[0], call->arguments[2], &layout);
    if (status != STATUS_OK)
        return status;
    join_values(call, "without");
    join_values(call, "wheels");
    const char *like = option(call, "like");
    if (!like)
        return make(call, &layout, NULL);

    podfmt_name_info out;
    podfmt_about_name(call->arguments[2], &out);
    bool for_palette = out.kind == PODFMT_KIND_CAR && out.bits == 8;
    struct donor donor = {0};
    status = load_donor(call, like, out.version, for_palette, &donor)
                 ? make(call, &layout, donor.input.file)
                 : STATUS_FAILED;
    close_donor(call, &donor);
    return status;
}

static const struct command_option options[] = {
    {"like", "NAME", "the donor: a car or track that gives all that a model cannot"},
    {"name", "NAME", "the name inside the file (default: OUT's)"},
    {"forward", "AXIS", "where the model faces, such as -z (default: +z, or by its wheels)"},
    {"up", "AXIS", "which way is up in the model (default: +y, or by its wheels)"},
    {"without", "NODES", "leave out these nodes; commas part names, and * is any text"},
    {"scale", "FACTOR", "meters for each unit of the model"},
    {"length", "METERS", "a car's length (default: the donor's)"},
    {"wheels", "NODES", "the nodes that are a car's wheels, if they are not found"},
    {"triangles", "N", "simplify a car to so many (default: 2000; for a VOB, 12000)"},
    {"pages", "N", "the most texture pages to use (default: 6; for a track, 10)"},
    {"release", "NAME", "retail, oem or arcade (default: the donor's)"},
    {"line", "NODE|FILE", "a track's lap: a polyline of the model, or a CSV of x, y, z"},
    {"reverse", NULL, "race that line the other way around"},
    {"variant", "NAME", "the variant of a Live for Speed donor to replace, such as XRT"},
    {"layers", "LIST", "further layers of that donor to replace, by name or number"},
    {"size", "WxH", "of a VOB's skin (default: 2048x2048 with textures, else 1024x1024)"},
    FORCE_OPTION,
    {0}};

const struct command new_command = {
    .name = "new",
    .arguments = "car|track MODEL OUT",
    .summary = "make a car or a track from any glTF or OBJ model",
    .details = "Makes the game file that OUT's extension names, such as .BV4, and tells what it\n"
               "decided. A car is stood on the ground, its wheels are found, and its textures\n"
               "and colors are packed into pages. The game's own cars have 180 to 280\n"
               "triangles; its limit is not known. A track (.BL4) is cut into sectors along\n"
               "--line, which may be sparse and float above the road, and gets its grids,\n"
               "checkpoints and opponents. Nothing made here has been tried in the game.\n",
    .example = "new car taxi.glb TAXI.BV4 --like scorp",
    .min_arguments = 3,
    .max_arguments = 3,
    .options = options,
    .run = run};
