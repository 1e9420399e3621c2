/* The markers of a POD track's scene. It always has both grids, and the forward direction's
 * checkpoints and ribbons; the choice "show" adds the rest. */
#include "core/choices.h"
#include "scene/markers.h"
#include "scene/track_scene.h"

#include <inttypes.h>
#include <stdio.h>

#define LINE_HALF_WIDTH 0.4
#define LINE_LIFT 0.3

/* What differs between the two directions. */
struct way {
    uint32_t index;
    const char *prefix, *within; /* they start the names, and the paths */
    uint32_t start_role, checkpoint_role, line_role;
};

static void add_grid(struct builder *b, const struct grid *grid, const struct way *way)
{
    if (!section_is_present(grid->source) || grid->slots.count == 0)
        return;
    podfmt_node wedge = marker_wedge(b, way->start_role);
    const struct start_slot *slots = grid->slots.items;
    for (uint32_t i = 0; i < grid->slots.count && builder_ok(b); i++) {
        struct frame car = slot_frame(&slots[i]);
        char name[NAME_SIZE], path[PATH_SIZE];
        snprintf(name, sizeof name, "%sstart%" PRIu32, way->prefix, i);
        snprintf(path, sizeof path, "%sgrid.slots[%" PRIu32 "]", way->within, i);
        b->origin = (struct origin){way->index, i, 0};
        builder_add_node(b, &wedge, &car, name, path);
    }
}

static podfmt_node make_plane(struct builder *b, const podfmt_vec3 stored[4], uint32_t role,
                              uint32_t face)
{
    struct vec corners[4];
    for (size_t c = 0; c < 4; c++)
        corners[c] = pod_point(stored[c]);
    builder_add_quad(b, corners, marker_material(b, role), face);
    return builder_take_mesh(b, role, false);
}

static void add_checkpoints(struct builder *b, const struct timing *timing, const struct way *way)
{
    if (!section_is_present(timing->source))
        return;
    /* The OEM release has no list of checkpoints, so each beacon is shown. */
    bool listed = !is_oem(&b->file->layout);
    const struct checkpoint *checkpoints = timing->checkpoints.items;
    const struct beacon *beacons = timing->beacons.items;
    uint32_t count = listed ? timing->checkpoints.count : timing->beacons.count;
    for (uint32_t i = 0; i < count && builder_ok(b); i++) {
        char name[NAME_SIZE], path[PATH_SIZE];
        snprintf(name, sizeof name, "%scheckpoint%" PRIu32, way->prefix, i);
        snprintf(path, sizeof path, "%stiming.%s[%" PRIu32 "]", way->within,
                 listed ? "checkpoints" : "beacons", i);
        uint32_t beacon = listed ? checkpoints[i].beacon : i;
        if (beacon >= timing->beacons.count) {
            builder_warn(b, path, "names a beacon that is not there, and is left out");
            continue;
        }
        podfmt_node plane = make_plane(b, beacons[beacon].corners, way->checkpoint_role, beacon);
        b->origin = (struct origin){way->index, beacon, 0};
        builder_add_node(b, &plane, NULL, name, path);
    }
}

static void add_ribbon(struct builder *b, const struct lines *lines, const struct trail *trail,
                       uint32_t role)
{
    const podfmt_vec3 *points = lines->points.items;
    const struct vec up = {0, 1, 0}, lift = {0, LINE_LIFT, 0};
    int64_t end = (int64_t)trail->first_point + trail->point_count;
    for (int64_t i = trail->first_point; i + 1 < end && builder_ok(b); i++) {
        struct vec from = vec_add(pod_point(points[i]), lift);
        struct vec to = vec_add(pod_point(points[i + 1]), lift);
        struct vec left = vec_scale(vec_unit(vec_cross(up, vec_sub(to, from))), LINE_HALF_WIDTH);
        const struct vec strip[4] = {vec_add(from, left), vec_sub(from, left), vec_sub(to, left),
                                     vec_add(to, left)};
        builder_add_quad(b, strip, marker_material(b, role), (uint32_t)i);
    }
}

static void add_ribbons(struct builder *b, const struct lines *lines, const struct way *way,
                        unsigned level)
{
    char name[NAME_SIZE], path[PATH_SIZE];
    snprintf(name, sizeof name, "%slines_%s", way->prefix, track_level_names[level]);
    snprintf(path, sizeof path, "%slevels[%u].lines", way->within, level);
    const struct list *stretches = lines->stretches.items;
    for (uint32_t s = 0; s < lines->stretches.count; s++) {
        const struct trail *trails = stretches[s].items;
        for (uint32_t t = 0; t < stretches[s].count; t++) {
            if (trail_is_sound(lines, &trails[t]))
                add_ribbon(b, lines, &trails[t], way->line_role);
            else
                builder_warn(b, path,
                             "has a trail that runs past its points; such trails are left out");
        }
    }
    podfmt_node mesh = builder_take_mesh(b, way->line_role, false);
    if (mesh.triangle_count)
        builder_add_node(b, &mesh, NULL, name, path);
}

static void add_trails(struct builder *b, const struct lines *lines, const struct way *way,
                       unsigned level)
{
    struct vec *points = pool_take(&b->scratch, lines->points.count, sizeof *points);
    for (uint32_t i = 0; points && i < lines->points.count; i++)
        points[i] = pod_point(((const podfmt_vec3 *)lines->points.items)[i]);
    const struct list *stretches = lines->stretches.items;
    for (uint32_t s = 0, number = 0; s < lines->stretches.count; s++) {
        const struct trail *trails = stretches[s].items;
        for (uint32_t t = 0; t < stretches[s].count && builder_ok(b); t++, number++) {
            if (!trail_is_sound(lines, &trails[t]) || trails[t].point_count < 2)
                continue;
            char name[NAME_SIZE], path[PATH_SIZE];
            snprintf(name, sizeof name, "%strail_%s%" PRIu32, way->prefix, track_level_names[level],
                     number);
            snprintf(path, sizeof path,
                     "%slevels[%u].lines.stretches[%" PRIu32 "].trails[%" PRIu32 "]", way->within,
                     level, s, t);
            podfmt_node line =
                builder_make_line(b, PODFMT_ROLE_TRAIL, points + trails[t].first_point,
                                  (uint32_t)trails[t].point_count);
            b->origin = (struct origin){way->index * LEVELS + level, s, t};
            builder_add_node(b, &line, NULL, name, path);
        }
    }
}

static void add_race(struct builder *b, const struct direction *direction, const struct way *way)
{
    bool forward = way->index == 0;
    if (forward || b->scene->show & SHOW_CHECKPOINTS)
        add_checkpoints(b, &direction->timing, way);
    for (unsigned level = 0; level < LEVELS; level++) {
        const struct lines *lines = &direction->levels[level].lines;
        if (!section_is_present(lines->source))
            continue;
        if (forward || b->scene->show & SHOW_LINES)
            add_ribbons(b, lines, way, level);
        if (b->scene->show & SHOW_LINES)
            add_trails(b, lines, way, level);
    }
}

static void add_lights(struct builder *b, const struct lighting *lighting)
{
    podfmt_node diamond = {0};
    for (uint32_t list = 0, number = 0; list <= lighting->by_sector.count; list++) {
        const struct list *lights =
            list ? (const struct list *)lighting->by_sector.items + (list - 1) : &lighting->global;
        for (uint32_t i = 0; i < lights->count && builder_ok(b); i++, number++) {
            const struct light *light = (const struct light *)lights->items + i;
            char name[NAME_SIZE], path[PATH_SIZE];
            snprintf(name, sizeof name, "light%" PRIu32, number);
            if (list)
                snprintf(path, sizeof path, "lighting.by_sector[%" PRIu32 "].items[%" PRIu32 "]",
                         list - 1, i);
            else
                snprintf(path, sizeof path, "lighting.global.items[%" PRIu32 "]", i);
            if (number == 0)
                diamond = marker_diamond(b, PODFMT_ROLE_LIGHT);
            struct frame frame = pod_frame(light->rotation, light->position);
            b->origin = (struct origin){list ? list - 1 : GLOBAL_LIST, i, 0};
            builder_add_node(b, &diamond, &frame, name, path);
        }
    }
}

/* An item of one of the track's plain lists. */
static void add_item(struct builder *b, const podfmt_node *mesh, const struct frame *frame,
                     const char *noun, const char *list, uint32_t item)
{
    char name[NAME_SIZE], path[PATH_SIZE];
    snprintf(name, sizeof name, "%s%" PRIu32, noun, item);
    snprintf(path, sizeof path, "%s[%" PRIu32 "]", list, item);
    b->origin = (struct origin){.item = item};
    builder_add_node(b, mesh, frame, name, path);
}

static void add_speakers(struct builder *b, const struct list *list)
{
    const struct speaker *speakers = list->items;
    podfmt_node diamond = list->count ? marker_diamond(b, PODFMT_ROLE_SPEAKER) : (podfmt_node){0};
    for (uint32_t i = 0; i < list->count && builder_ok(b); i++) {
        struct frame frame = pod_frame(speakers[i].rotation, speakers[i].position);
        add_item(b, &diamond, &frame, "speaker", "speakers.items", i);
    }
}

static void add_pits(struct builder *b, const struct list *list)
{
    podfmt_node diamond = list->count ? marker_diamond(b, PODFMT_ROLE_REPAIR) : (podfmt_node){0};
    for (uint32_t i = 0; i < list->count && builder_ok(b); i++) {
        struct frame frame = frame_at(pod_point(((const podfmt_vec3 *)list->items)[i]));
        add_item(b, &diamond, &frame, "pit", "pits.positions", i);
    }
}

static void add_repair_areas(struct builder *b, const struct list *list)
{
    const struct repair_area *areas = list->items;
    for (uint32_t i = 0; i < list->count && builder_ok(b); i++) {
        podfmt_node plane = make_plane(b, areas[i].corners, PODFMT_ROLE_REPAIR, 0);
        add_item(b, &plane, NULL, "repair", "repair.areas", i);
    }
}

void build_track_markers(struct builder *b, const struct track *track)
{
    bool oem = is_oem(&b->file->layout);
    const struct way ways[] = {{0, "", oem ? "" : "directions[0].", PODFMT_ROLE_START,
                                PODFMT_ROLE_CHECKPOINT, PODFMT_ROLE_LINE},
                               {1, "reverse_", "directions[1].", PODFMT_ROLE_REVERSE_START,
                                PODFMT_ROLE_REVERSE_CHECKPOINT, PODFMT_ROLE_REVERSE_LINE}};
    uint32_t count = oem ? 1 : 2, show = b->scene->show;
    for (uint32_t i = 0; i < count; i++)
        add_grid(b, &track->directions[i].grid, &ways[i]);
    for (uint32_t i = 0; i < count; i++)
        add_race(b, &track->directions[i], &ways[i]);

    if (show & SHOW_LIGHTS && section_is_present(track->lighting.source))
        add_lights(b, &track->lighting);
    if (show & SHOW_SPEAKERS && section_is_present(track->speakers.source))
        add_speakers(b, &track->speakers.items);
    if (show & SHOW_REPAIR && oem && section_is_present(track->pits.source))
        add_pits(b, &track->pits.positions);
    if (show & SHOW_REPAIR && !oem && section_is_present(track->repair.source))
        add_repair_areas(b, &track->repair.areas);
}
