/* Whether there is road under the places where a track puts its cars. */
#include "check/check.h"
#include "check/road.h"
#include "pod/track.h"

#include <inttypes.h>

static bool has_road(const struct road *road, podfmt_vec3 point)
{
    return road_under(road, vec_of_fx(point), ROAD_MOST_UNDER, ROAD_MOST_OVER, NULL);
}

static void check_places(struct check *c, const struct road *road, const struct direction *way,
                         const char *prefix)
{
    const struct start_slot *slots = way->grid.slots.items;
    uint32_t slot_count = section_is_present(way->grid.source) ? way->grid.slots.count : 0;
    for (uint32_t i = 0; i < slot_count && pool_ok(&c->pool); i++)
        if (!has_road(road, slots[i].position))
            check_warn(c, path_of("%sgrid.slots[%" PRIu32 "]", prefix, i).text,
                       "has no road under it");
    for (uint32_t level = 0; level < LEVELS; level++) {
        const struct lines *lines = &way->levels[level].lines;
        const podfmt_vec3 *points = lines->points.items;
        uint32_t count = section_is_present(lines->source) ? lines->points.count : 0;
        for (uint32_t i = 0; i < count && pool_ok(&c->pool); i++)
            if (!has_road(road, points[i]))
                check_warn(
                    c,
                    path_of("%slevels[%" PRIu32 "].lines.points[%" PRIu32 "]", prefix, level, i)
                        .text,
                    "has no road under it");
    }
}

void check_track(struct check *c)
{
    static const char *const prefixes[] = {"directions[0].", "directions[1]."};
    const struct track *track = c->file->root;
    const podfmt_layout *layout = &c->file->layout;
    check_pod_meshes(c);
    struct road road = {.pool = &c->pool};
    if (sector_faces_have_flags(layout))
        road_add_track(&road, track, layout);
    road_finish(&road);
    for (int i = 0; i < (is_oem(layout) ? 1 : 2); i++) {
        const char *prefix = is_oem(layout) ? "" : prefixes[i];
        if (sector_faces_have_flags(layout))
            check_places(c, &road, &track->directions[i], prefix);
        check_laps(c, &track->directions[i], prefix);
    }
}
