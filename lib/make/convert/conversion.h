/* One file on its way to another layout. The model of a car or a track has room for the fields of
 * all layouts, so a copy is given the new layout, and then what that has anew is filled in. */
#ifndef MAKE_CONVERT_CONVERSION_H
#define MAKE_CONVERT_CONVERSION_H

#include "core/edit.h"
#include "core/pool.h"
#include "core/voice.h"
#include "pod/car.h"
#include "pod/track.h"

struct conversion {
    const podfmt_file *file;
    podfmt_layout to;
    const podfmt_file *donor; /* or NULL */
    /* NULL; or, when edits are carried, the file as it was before them. The donor is then the same
     * car or track, and each of its sets gives its palette. */
    const podfmt_file *original;
    const podfmt_options *options;
    bool silent;

    /* While it runs. The error is the edit's. */
    struct edit edit;
    struct pool pool;
    struct voice voice;
};

/* The new file, or NULL. */
podfmt_file *conversion_run(struct conversion *c, podfmt_error *error);

/* Its steps */
void convert_car(struct conversion *c);
void convert_track(struct conversion *c);
void convert_faces(struct conversion *c);
void convert_release(struct conversion *c);
void convert_pictures(struct conversion *c);

/* A copy in the same layout. `error` is not NULL. */
podfmt_file *file_copy(const podfmt_file *file, const podfmt_options *options, podfmt_error *error);

/* A texture set of a file. */
struct set_site {
    struct texture_set *set;
    enum page_size size;
    bool has_cutouts; /* known only for small pages */
};

/* A list of them: the car's; or the track's own, the background's, the sky's, and then the rest. */
struct list sets_of(struct pool *pool, const podfmt_file *file);

/* The set that has the place of set `index` of `sets` in `others`, or NULL. */
struct texture_set *counterpart(const struct list *sets, uint32_t index, const struct list *others);

/* Gives `place` a text in the new file's memory. */
static inline void set_str(struct conversion *c, str *place, const char *text)
{
    edit_make_str(&c->edit, text, strlen(text), "name", place);
}

/* For "the rest are %s". */
static inline const char *source_of(bool from_donor)
{
    return from_donor ? "taken from the donor" : "made up as zeros";
}

#endif
