#include "make/new_track/new_track.h"

#include "core/number.h"

#define STEPS_IN_A_LAP 800
#define LONGEST_STEP 2.0 /* meters */
#define NARROW_ROAD 6.0
#define USUAL_ROAD 12.0

static bool warn_of_car_choices(const struct making *m)
{
    static const char *const names[] = {"length",  "wheels", "triangles",
                                        "variant", "layers", "size"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (podfmt_options_chosen(m->options, names[i]))
            voice_warn(&m->voice, "--%s is for cars, and does nothing to a track", names[i]);
    return making_ok(m);
}

static bool model_fits(const struct new_track *n)
{
    for (size_t i = 0; i < 3 * (size_t)n->model.count; i++) {
        const struct model_triangle *triangle = &n->model.triangles[i / 3];
        struct vec at = triangle->corners[i % 3].at;
        double furthest = larger(fabs(at.x), larger(fabs(at.y), fabs(at.z)));
        const char *name = n->model.nodes[triangle->node].name;
        if (furthest > INT16_MAX)
            return making_refuse(n->m,
                                 "%.100s has a coordinate of %s meters, and the file holds up to "
                                 "32767; move it toward the origin, or see --scale and --without",
                                 *name ? name : "the model", real_text(furthest, 0).text);
    }
    return true;
}

static bool tell_of_lap(const struct new_track *n)
{
    const struct making *m = n->m;
    double width = n->lap.width;
    if (width < NARROW_ROAD)
        voice_warn(&m->voice,
                   "the road is only %s m wide, and a car about 2; --scale %s would make it 12",
                   real_text(width, 1).text,
                   real_text(choice_number(m->options, "scale", 1) * USUAL_ROAD / width, 3).text);
    return voice_note(&m->voice, "lap: %s m along %.100s, on a road about %s m wide",
                      real_text(n->lap.length, 0).text, n->line.name, real_text(width, 0).text);
}

/* The ground is looked at in steps that suit the lap, so that a model's unit matters little. */
static bool find_lap(struct new_track *n)
{
    struct making *m = n->m;
    double step = smaller(n->line.length / STEPS_IN_A_LAP, LONGEST_STEP);
    if (!voice_progress(&m->voice, "following the line", 0.1) ||
        !ground_start(&n->ground, &m->pool, &n->model, step))
        return false;
    struct list path = trace_line(n);
    if (!voice_progress(&m->voice, "measuring the road", 0.3) ||
        !lap_of_path(&n->ground, &path, &n->lap))
        return false;
    if (n->lap.length < n->line.length / 2 || n->lap.length > LONGEST_LAP)
        return making_refuse(
            m, "%.100s is %s m long, but on the road it comes to %s; see --up and --scale",
            n->line.name, real_text(n->line.length, 0).text, real_text(n->lap.length, 0).text);
    const struct lap drawn = n->lap;
    if (choice_number(m->options, "reverse", 0) != 0)
        lap_reverse(&m->pool, &drawn, &n->lap);
    return tell_of_lap(n);
}

void make_track(struct making *m)
{
    struct new_track n = {.m = m, .track = m->edit.file->root};
    if (!warn_of_car_choices(m) || !model_flatten(m, &n.model) || !model_fits(&n) ||
        !take_lap_line(&n) || !find_lap(&n) || !store_geometry(&n))
        return;
    podfmt_file *donor = convert_donor(m);
    n.donor = donor ? donor->root : NULL;
    if (take_from_donor(&n) && lay_course(&n))
        voice_note(&m->voice, "a new track has never been raced in the game: it may not load, or "
                              "not count laps");
    podfmt_file_free(donor);
}
