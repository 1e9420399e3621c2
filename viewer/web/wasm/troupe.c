/* The page offers further files by name, and reads only those that a scene turns out to want. */
#include "troupe.h"

#include "core/error.h"
#include "entry.h"
#include "host.h"

#include <podfmt/exchange.h>
#include <stdlib.h>

static podfmt_folder *offered;
static uint32_t offer_number;
static bool is_wanting;
static uint32_t companion_count; /* they are the first of `offered` */

void put_choice_error(const podfmt_error *error)
{
    put_failure(error->message + (strncmp(error->message, "--", 2) == 0 ? 2 : 0));
}

static void put_failure_of(const char *name, const podfmt_error *cause)
{
    podfmt_error error;
    error_set(&error, cause->code, "%s: %s", name, cause->message);
    put_failure(error.message);
}

void put_point(const char *key, const struct troupe *troupe, struct vec point)
{
    struct vec at = frame_turn(&troupe->axes, point);
    put_bytes(key, (double[3]){at.x, at.y, at.z}, sizeof(double[3]));
}

static podfmt_status want(void *user, const char *name, const void **data, size_t *size,
                          podfmt_error *error)
{
    (void)user, (void)data, (void)size, (void)error;
    put_record();
    put_text("wanted", name);
    is_wanting = true;
    return PODFMT_ERROR_PATH;
}

bool has_offer(uint32_t number)
{
    return offered && number == offer_number;
}

/* Each name has a line break after it. The first are those of the companions. */
void web_offer(uint32_t number, uint32_t companions, char *names)
{
    podfmt_error error;
    forget_model();
    podfmt_folder_free(offered);
    offered = NULL;
    if (companions > MAX_COMPANIONS) {
        put_failure("the page shows at most 16 files together");
        return;
    }
    companion_count = companions;
    offered = podfmt_folder_new(want, NULL, NULL, &error);
    bool listed = offered;
    for (char *name = strtok(names, "\n"); listed && name; name = strtok(NULL, "\n"))
        listed = podfmt_folder_put(offered, name, NULL, 0, &error) == PODFMT_OK;
    offer_number = listed ? number : 0;
    if (!listed)
        put_failure(error.message);
}

void web_supply(const char *name, const char *source)
{
    podfmt_error error;
    size_t size;
    uint8_t *bytes = read_source(source, &size, &error);
    if (!bytes || podfmt_folder_put(offered, name, bytes, size, &error) != PODFMT_OK)
        put_failure_of(name, &error);
    free(bytes);
}

/* A track lies under a path, and that under a layout. */
static int rank_of(const podfmt_file *file, const podfmt_scene *scene)
{
    size_t count;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    if (podfmt_about_kind(podfmt_file_layout(file)->kind)->traits & PODFMT_TRAIT_TAKES_MODELS)
        return 2;
    for (size_t i = 0; i < count; i++)
        if (nodes[i].role == PODFMT_ROLE_GROUND)
            return 1;
    return 0;
}

static podfmt_scene *companion_scene(size_t index, const podfmt_options *options, int *rank,
                                     podfmt_error *error)
{
    const char *name = podfmt_folder_name(offered, index);
    const uint8_t *bytes;
    size_t size;
    if (podfmt_folder_get(offered, name, &bytes, &size, error) != PODFMT_OK)
        return NULL;
    podfmt_options *named = podfmt_options_new();
    podfmt_options_set_name(named, name);
    podfmt_options_set(named, PODFMT_OPTION_PARTIAL, 1, NULL);
    podfmt_error cause;
    podfmt_file *file = podfmt_load_memory(bytes, size, named, &cause);
    podfmt_scene *scene = file ? podfmt_scene_new(file, options, &cause) : NULL;
    if (!scene)
        error_set(error, cause.code, "%s: %s", name, cause.message);
    else
        *rank = rank_of(file, scene);
    podfmt_file_free(file);
    podfmt_options_free(named);
    return scene;
}

static podfmt_stage *make_stage(const struct troupe *troupe, const podfmt_options *options,
                                podfmt_error *error)
{
    const podfmt_scene *others[MAX_COMPANIONS];
    size_t count = 0;
    for (size_t i = 0; i < troupe->count; i++)
        if (i != troupe->base)
            others[count++] = troupe->scenes[i];
    return podfmt_stage_new(troupe->scenes[troupe->base], others, count, options, error);
}

/* A camera that is not turned has the scenes' axes. From so far above, it has nothing to draw. */
static bool find_axes(struct troupe *troupe, podfmt_error *error)
{
    static const char *const choices[][2] = {
        {"size", "1x1"}, {"yaw", "0"}, {"pitch", "0"}, {"eye", "0,0,1000000000"}};
    podfmt_options *options = podfmt_options_new();
    podfmt_camera c = {0};
    bool found = true;
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        found = found && !podfmt_options_choose(options, choices[i][0], choices[i][1], error);
    found = found && podfmt_stage_draw(troupe->stage, options, &c, error);
    podfmt_options_free(options);
    troupe->axes = (struct frame){.x = {c.right[0], c.right[1], c.right[2]},
                                  .y = {c.up[0], c.up[1], c.up[2]},
                                  .z = {-c.forward[0], -c.forward[1], -c.forward[2]}};
    return found;
}

bool troupe_make(struct troupe *troupe, podfmt_options *options)
{
    podfmt_error error;
    is_wanting = false;
    podfmt_options_set_twin(options, opened.twin);
    podfmt_options_set_textures(options, podfmt_find_texture, offered);
    *troupe =
        (struct troupe){.scenes = {podfmt_scene_new(opened.file, options, &error)}, .count = 1};
    bool made = troupe->scenes[0];
    int ranks[MAX_COMPANIONS + 1] = {made ? rank_of(opened.file, troupe->scenes[0]) : 0};
    for (size_t i = 1; made && i <= companion_count; i++) {
        troupe->scenes[troupe->count++] = companion_scene(i - 1, options, &ranks[i], &error);
        made = troupe->scenes[i];
        troupe->base = ranks[i] > ranks[troupe->base] ? i : troupe->base;
    }
    if (is_wanting)
        return false;
    made = made && (troupe->stage = make_stage(troupe, options, &error));
    made = made && find_axes(troupe, &error);
    if (!made)
        put_choice_error(&error);
    return made;
}

void troupe_free(struct troupe *troupe)
{
    podfmt_stage_free(troupe->stage);
    for (size_t i = 0; i < troupe->count; i++)
        podfmt_scene_free(troupe->scenes[i]);
    *troupe = (struct troupe){0};
}
