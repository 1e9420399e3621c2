#include "formats.h"

#include "check/check.h"
#include "core/build.h"
#include "core/words.h"
#include "scene/builder.h"
#include "scene/lyt_scene.h"
#include <inttypes.h>
#include <podfmt/kinds.h>

enum {
    POD = PODFMT_TRAIT_POD,
    POD_CAR = POD | PODFMT_TRAIT_CAR | PODFMT_TRAIT_VERSIONS | PODFMT_TRAIT_BODY_SETS |
              PODFMT_TRAIT_TAKES_MODELS,
    POD_TRACK = POD | PODFMT_TRAIT_COURSE | PODFMT_TRAIT_VERSIONS | PODFMT_TRAIT_TAKES_MODELS,
    POD_SHEET = POD | PODFMT_TRAIT_SHEET,
    LFS_CAR = PODFMT_TRAIT_CAR | PODFMT_TRAIT_LAYERS | PODFMT_TRAIT_TAKES_MODELS,
    LFS_COURSE = PODFMT_TRAIT_COURSE
};

struct kind {
    podfmt_kind kind;
    const struct format *format;
    build_fn *build_scene; /* NULL if it has no model */
    check_fn *check;       /* NULL if its walk says all that is odd */
    podfmt_kind_info info;
};

/* In the order in which they are tried: magic numbers first. */
/* clang-format off */
static const struct kind kinds[] = {
    {PODFMT_KIND_VOB, &vob_format, build_vob_scene, check_vob,
     {"Live for Speed car", "Live for Speed cars", ".vob", LFS_CAR}},
    {PODFMT_KIND_SMX, &smx_format, build_smx_scene, check_smx,
     {"Track mesh", "Live for Speed tracks", ".smx", LFS_COURSE | PODFMT_TRAIT_TAKES_MODELS}},
    {PODFMT_KIND_PTH, &pth_format, build_pth_scene, NULL,
     {"Racing path", "Live for Speed tracks", ".pth", LFS_COURSE}},
    {PODFMT_KIND_LYT, &lyt_format, build_lyt_scene, NULL,
     {"Layout", "Live for Speed tracks", ".lyt", LFS_COURSE}},
    {PODFMT_KIND_REPLAY, &replay_format, NULL, NULL, {"Replay", "Replays", ".SEQ", POD}},
    {PODFMT_KIND_GHOSTS, &ghosts_format, NULL, NULL, {"Ghost runs", "Replays", ".GHO", POD}},
    {PODFMT_KIND_SOUND_BANK, &sound_bank_format, NULL, NULL, {"Sound bank", "Sounds", ".MEG", POD}},
    {PODFMT_KIND_CONTAINER, &container_format, NULL, NULL,
     {"POD container", "Other files", ".BIN", POD}},
    {PODFMT_KIND_CAR, &car_format, build_car_scene, check_car,
     {"POD car", "POD cars", ".BV", POD_CAR}},
    {PODFMT_KIND_TRACK, &track_format, build_track_scene, check_track,
     {"POD track", "POD tracks", ".BL", POD_TRACK}},
    {PODFMT_KIND_STILL, &still_format, NULL, NULL,
     {"Still picture", "Pictures", ".BBM", POD_SHEET}},
    {PODFMT_KIND_DICTIONARY, &dictionary_format, NULL, NULL,
     {"Dictionary", "Text and lists", ".BMD", POD}},
    {PODFMT_KIND_PICTURES, &pictures_format, NULL, NULL,
     {"Picture set", "Pictures", ".IMG", POD_SHEET}},
    {PODFMT_KIND_TRACK_LIST, &track_list_format, NULL, NULL,
     {"Track list", "Text and lists", ".BIN", POD}},
    {PODFMT_KIND_CAR_LIST, &car_list_format, NULL, NULL,
     {"Car list", "Text and lists", ".BIN", POD}},
};
/* clang-format on */

static const struct kind *kind_of(podfmt_kind kind)
{
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].kind == kind)
            return &kinds[i];
    return NULL;
}

const struct format *format_of(podfmt_kind kind)
{
    return kind_of(kind) ? kind_of(kind)->format : NULL;
}

podfmt_status format_detect(struct source *source, const podfmt_options *options,
                            struct probe *probe, podfmt_error *error)
{
    error->code = PODFMT_OK;
    *probe = (struct probe){.source = source, .name = options->name, .error = error};
    size_t size = (size_t)least_of(source->size, sizeof probe->head);
    const uint8_t *head = probe_view(probe, 0, size, probe->head);
    if (head)
        memmove(probe->head, head, size);

    for (int round = 0; round < 3; round++)
        for (uint32_t i = 0; i < COUNT_OF(kinds) && !error->code; i++) {
            const struct format *format = kinds[i].format;
            bool (*takes[])(struct probe *) = {format->probe, format->guess, format->suspect};
            probe->kind = kinds[i].kind;
            if (takes[round] && takes[round](probe))
                return error->code;
        }
    probe->kind = PODFMT_KIND_UNKNOWN;
    return error->code;
}

const char *podfmt_version(void)
{
    return PODFMT_VERSION;
}

const char *podfmt_kind_name(podfmt_kind kind)
{
    const struct format *format = format_of(kind);
    return format ? format->name : kind == PODFMT_KIND_UNKNOWN ? "unknown" : NULL;
}

const podfmt_kind_info *podfmt_about_kind(podfmt_kind kind)
{
    static const podfmt_kind_info unknown = {"Unknown file", "Other files", "", 0};
    return kind_of(kind) ? &kind_of(kind)->info : kind == PODFMT_KIND_UNKNOWN ? &unknown : NULL;
}

static bool has_extension(const podfmt_kind_info *info, const char *extension)
{
    size_t size = strlen(info->extension);
    if (!same_in_any_case(extension, info->extension, size))
        return false;
    if (info->traits & PODFMT_TRAIT_VERSIONS)
        return extension[size] >= '3' && extension[size] <= '9' && !extension[size + 1];
    return !extension[size] && strcmp(info->extension, ".BIN") != 0;
}

void podfmt_about_name(const char *name, podfmt_name_info *info)
{
    if (!info)
        return;
    *info = (podfmt_name_info){0};
    podfmt_options named = options_named(NULL, name);
    const char *extension = strrchr(named.name, '.');
    for (uint32_t i = 0; extension && i < COUNT_OF(kinds); i++)
        if (has_extension(&kinds[i].info, extension))
            info->kind = kinds[i].kind;
    if (podfmt_about_kind(info->kind)->traits & PODFMT_TRAIT_VERSIONS) {
        size_t length = strlen(named.name) - 1;
        info->version = named.name[length] - '0';
        info->bits = info->version == 4 || info->version == 7 || info->version == 9 ? 16 : 8;
        memcpy(info->family, named.name, length);
    }
}

podfmt_scene *podfmt_scene_new(const podfmt_file *file, const podfmt_options *options,
                               podfmt_error *error)
{
    if (!file)
        error_null(error);
    else if (!kind_of(file->layout.kind)->build_scene)
        error_set(error, PODFMT_ERROR_VALUE, "a file of the kind %s holds no model",
                  file->format->name);
    else
        return scene_build(file, kind_of(file->layout.kind)->build_scene, options, error);
    return NULL;
}

podfmt_status podfmt_check(const podfmt_file *file, podfmt_warning_fn warn, void *user,
                           podfmt_error *error)
{
    if (!file || !warn)
        return error_null(error);
    return check_file(file, kind_of(file->layout.kind)->check, warn, user, error);
}

const char *podfmt_release_name(podfmt_release release)
{
    static const char *const names[] = {"", "retail", "oem", "arcade"};
    return (uint32_t)release < COUNT_OF(names) ? names[release] : NULL;
}

static podfmt_file *make(const podfmt_layout *layout, podfmt_value_fn give, void *user,
                         const podfmt_options *options, podfmt_error *error)
{
    const struct format *format = format_of(layout->kind);
    if (format && (format->has_layout ? format->has_layout(layout)
                                      : !layout->version && !layout->release && !layout->variant))
        return build_file(format, layout, give, user, options_or_defaults(options), error);
    error_set(error, PODFMT_ERROR_ARGUMENT,
              "there is no %s of version %" PRId32 ", release %" PRId32 " and variant %" PRId32,
              format ? format->noun : "file of that kind,", layout->version, layout->release,
              layout->variant);
    return NULL;
}

podfmt_file *podfmt_file_new(const podfmt_layout *layout, const podfmt_options *options,
                             podfmt_error *error)
{
    if (layout)
        return make(layout, NULL, NULL, options, error);
    error_null(error);
    return NULL;
}

podfmt_file *podfmt_build(const podfmt_layout *layout, podfmt_value_fn give, void *user,
                          const podfmt_options *options, podfmt_error *error)
{
    if (layout && give)
        return make(layout, give, user, options, error);
    error_null(error);
    return NULL;
}
