/* The race on a lap, in each direction: the grid, the opponents' lines and the par times. */
#include "make/new_track/new_track.h"

#include "make/track/race.h"

#include <inttypes.h>

#define SLOT_LENGTH 6.0 /* meters from one car to the next, and to the start */
#define SLOT_ASIDE 3.0
#define STRETCH_LENGTH 150.0
#define ISLAND_LENGTH 675.0 /* and its par times are for that */

enum {
    USUAL_SLOTS = 8,
    MOST_SLOTS = 32,
    FEWEST_STRETCHES = 4
};

/* The cars stand left and right of the road's middle in turn; but a wide square has no middle that
 * means anything, so there they stay near the lap. */
static struct frame slot_at(const struct ground *g, const struct lap *lap, double distance,
                            int side)
{
    const struct station *s = &lap->stations[lap_station_at(lap, distance)];
    double middle = clamp((s->low + s->high) / 2, -SLOT_ASIDE, SLOT_ASIDE);
    double aside = middle + side * smaller((s->high - s->low) / 5, SLOT_ASIDE);
    struct footing at = s->footing;
    ground_drive(g, &at, vec_along(at.at, s->forward, distance - s->distance));
    ground_drive(g, &at, vec_along(at.at, s->left, aside));
    struct vec left = vec_unit(vec_cross(at.normal, s->forward));
    return (struct frame){left, at.normal, vec_cross(left, at.normal), at.at};
}

static void lay_grid(struct new_track *n, struct grid *grid, const struct lap *lap)
{
    struct edit *edit = &n->m->edit;
    uint32_t given = n->donor ? n->donor->directions[0].grid.slots.count : 0;
    uint32_t count = (uint32_t)clamp(given, USUAL_SLOTS, MOST_SLOTS);
    double apart = smaller(SLOT_LENGTH, lap->length / 4 / count);
    if (is_oem(&edit->file->layout))
        edit_make_str(edit, "GRID", 4, "source", &grid->source);
    edit_resize(edit, &grid->slots, sizeof(struct start_slot), count);
    for (uint32_t i = 0; i < grid->slots.count; i++) {
        struct frame car = slot_at(&n->ground, lap, lap->length - (i + 1) * apart, i % 2 ? -1 : 1);
        place_slot((struct start_slot *)grid->slots.items + i, &car);
    }
}

/* Better drivers cut the bends more. */
static void lay_lines(struct new_track *n, struct direction *direction, const struct lap *lap)
{
    static const uint32_t rounds[LEVELS] = {0, 6, 18};
    uint32_t count = (uint32_t)larger(round(lap->length / STRETCH_LENGTH), FEWEST_STRETCHES);
    uint32_t *starts = pool_take(&n->m->pool, count, sizeof *starts);
    for (uint32_t i = 0; starts && i < count; i++)
        starts[i] = (uint32_t)((uint64_t)i * lap->count / count);
    for (size_t level = 0; level < LEVELS; level++) {
        const struct vec *points = lap_racing_line(&n->ground, lap, rounds[level]);
        if (points)
            race_lay_lap(&n->m->edit, &direction->levels[level], points, lap->count, starts, count,
                         "LAP");
    }
}

static void scale_time(podfmt_fx *seconds, double factor)
{
    *seconds = (podfmt_fx)clamp(round(*seconds * factor), 0, INT32_MAX);
}

/* At the pace of the donor's, or else of ISLAND's. */
static void set_par_times(struct par_times *times, const struct direction *given, double length)
{
    const struct graph *graph = given ? &given->levels[0].graph : NULL;
    double old_length = ISLAND_LENGTH;
    *times = (struct par_times){1, 39 * PODFMT_FX_ONE / 2, 24 * PODFMT_FX_ONE, .has_splits = 0};
    if (graph && section_is_present(graph->source) && graph->length >= PODFMT_FX_ONE) {
        *times = given->par_times;
        old_length = (double)graph->length / PODFMT_FX_ONE;
    }
    scale_time(&times->lap_best, length / old_length);
    scale_time(&times->lap_mean, length / old_length);
    for (size_t i = 0; i < COUNT_OF(times->split_best); i++) {
        scale_time(&times->split_best[i], length / old_length);
        scale_time(&times->split_mean[i], length / old_length);
    }
}

static bool lay_direction(struct new_track *n, uint32_t index, const struct lap *lap)
{
    struct direction *direction = &n->track->directions[index];
    lay_grid(n, &direction->grid, lap);
    lay_lines(n, direction, lap);
    set_par_times(&direction->par_times, timing_donor(n, index), lap->length);
    return move_beacons(n, index, lap) &&
           race_store_distances(&n->m->edit, &n->m->pool, direction, NULL);
}

bool lay_course(struct new_track *n)
{
    const struct direction *forward = &n->track->directions[0];
    bool oem = is_oem(&n->m->edit.file->layout);
    struct lap reversed;
    if (!voice_progress(&n->m->voice, "laying out the race", 0.9) || !lay_direction(n, 0, &n->lap))
        return false;
    if (!oem && !(lap_reverse(&n->m->pool, &n->lap, &reversed) && lay_direction(n, 1, &reversed)))
        return false;
    uint32_t count = (oem ? forward->timing.beacons : forward->timing.checkpoints).count;
    return voice_note(&n->m->voice,
                      "race: %" PRIu32 " start slots, %" PRIu32 " %s%s and 3 opponents' lines, %s",
                      forward->grid.slots.count, count, oem ? "beacon" : "checkpoint",
                      plural(count), oem ? "forward only" : "in both directions");
}
