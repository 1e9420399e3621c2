/* What podfmt_info tells. A key that ends in _meters or _seconds has that unit. */
#ifndef EXCHANGE_DESCRIBE_H
#define EXCHANGE_DESCRIBE_H

#include "exchange/json/writer.h"

/* Each adds its facts to the open record. Those of models return their "triangles", and the others
 * NO_TRIANGLES. */
typedef int64_t describe_fn(struct json_writer *w, const podfmt_file *file);
describe_fn describe_container, describe_car, describe_track, describe_pictures, describe_still,
    describe_dictionary, describe_list, describe_sound_bank, describe_replay, describe_ghosts,
    describe_vob, describe_smx, describe_pth;

enum {
    NO_TRIANGLES = -1
};

/* Reading. A place is a path in a file, and what is not there reads as 0, empty or null. */

struct place {
    const podfmt_file *file;
    char path[128];
};

struct place top(const podfmt_file *file);
struct place member(struct place record, const char *name);
struct place item(struct place list, size_t index);

bool is_there(struct place place);
size_t count_at(struct place list);
int64_t int_at(struct place number);

/* A POD mesh's triangles; a quad counts as two. */
int64_t triangles_at(struct place mesh);

/* Writing */

/* A number or a text, or a list of them. */
void put_value(struct json_writer *w, const char *key, struct place place);

/* Copies the fields `names`, which has spaces between them, under their own names. */
void put_fields(struct json_writer *w, struct place record, const char *names);

static inline void put_count(struct json_writer *w, const char *key, size_t count)
{
    json_put_int(w, key, (int64_t)count);
}

/* The field's number as one of `names`, or as a text if there is no such name. */
void put_name(struct json_writer *w, const char *key, struct place number, const char *const *names,
              size_t count);

/* Whether the field has this bit, given by its value. */
void put_flag(struct json_writer *w, const char *key, struct place flags, int64_t bit);

static inline bool is_annotated(const struct json_writer *w)
{
    return job_switch(w->out->job, "annotated");
}

/* The name that the library has for a list's item, such as "front_left". */
void put_item_name(struct json_writer *w, const char *key, struct place place);

/* In thousandths, for what is worked out and not stored. Null unless it is finite. */
void put_rounded(struct json_writer *w, const char *key, double number);

#endif
