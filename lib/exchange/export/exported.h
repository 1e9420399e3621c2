/* The folder that podfmt_export fills and podfmt_import reads, with the checksums that its
 * file.json keeps: of each file's bytes, and of what each file, or a part of one, was made from. By
 * those an import tells a file that was changed, one that was only saved again, and a change in
 * file.json.
 *
 * A function that returns false has refused or failed the job. */
#ifndef EXCHANGE_EXPORTED_H
#define EXCHANGE_EXPORTED_H

#include "exchange/export/manifest.h"

struct exported {
    struct job job;
    podfmt_folder *folder;
    struct manifest manifest;
    uint64_t limit, spent; /* see exported_spend */
    /* In an import. */
    size_t listed;       /* how many names the folder had at first */
    bool *asked;         /* for each of those, whether something has looked at it */
    struct list applied; /* texts */
};

enum {
    ITEM_COST = 1024 /* of a file, or of a part of a model, however small */
};

void exported_start(struct exported *e, podfmt_folder *folder, const podfmt_options *options);

/* Sets the limit for a source of `size` bytes, which is the library's for memory. */
void exported_limit(struct exported *e, uint64_t size);

/* Pictures, sounds and props may share what is stored, so a small file can ask for any amount of
 * work. This counts it, in pixels, samples or bytes, before it is done. */
bool exported_spend(struct exported *e, uint64_t amount);

/* Continues a CRC-32, which starts at 0. */
uint32_t checksum(uint32_t sum, const void *data, size_t size);

/* The checksum of the file as it is saved, and its size. */
uint32_t file_checksum(struct job *job, const podfmt_file *file, uint64_t *size);

/* Runs a new reader, which is NULL if there was no memory for it, on the file, and frees it. */
bool run_reader(struct exported *e, podfmt_reader *reader, const podfmt_file *file, void *user);

/* Exporting */

/* Moves the bytes into the folder, and records their checksum. */
bool exported_add(struct exported *e, const char *name, struct buffer *bytes);

/* A key is a file's name, alone or with a part: "page-0.png", "model.glb#front_left". */
void record_source(struct exported *e, const char *key, uint32_t sum);

/* Importing. A changed file that nobody asks file_state about fails the import. */

enum file_state {
    FILE_ABSENT,  /* not there, so file.json stands */
    FILE_SAME,    /* the bytes that were exported */
    FILE_CHANGED, /* other bytes, which may still hold the same content */
    FILE_NEW      /* there, but not exported */
};
enum file_state file_state(struct exported *e, const char *name);

static inline bool is_changed(struct exported *e, const char *name)
{
    return file_state(e, name) >= FILE_CHANGED;
}

/* The name in the letter case that it has in the folder. */
const char *as_spelled(const struct exported *e, const char *name);

/* The bytes of a file that is not FILE_ABSENT. */
const uint8_t *file_bytes(struct exported *e, const char *name, size_t *size);

/* The same for text, after any byte-order mark. */
const char *file_text(struct exported *e, const char *name, size_t *size);

/* Whether `sum` is the one recorded under `key`; and whether another is. With a sum of the file as
 * file.json now builds it, the second tells that file.json changed the thing as well. */
bool source_is(const struct exported *e, const char *key, uint32_t sum);
bool source_changed(const struct exported *e, const char *key, uint32_t sum);

/* Refuses the file `name`, since file.json changed `what` as well. */
bool changed_twice(struct exported *e, const char *name, const char *what);

/* Adds to what the import says it applied. `text` must last as long as the job. */
void note_applied(struct exported *e, const char *text);

/* After everything is applied: refuses an edit that nothing took, and warns of other files. */
void check_leftovers(struct exported *e);

/* Each kind of content, out to its files and back. An import goes on after a refusal, so that one
 * run names every file that is wrong. */

bool export_pictures(struct exported *e, const podfmt_file *file);
void import_pictures(struct exported *e, podfmt_file *file);
bool export_sounds(struct exported *e, const podfmt_file *file);
void import_sounds(struct exported *e, podfmt_file *file);
bool export_text(struct exported *e, const podfmt_file *file);
void import_text(struct exported *e, podfmt_file *file);

/* Models come after the pictures on the way out, and before all else on the way back. */
bool export_models(struct exported *e, const podfmt_file *file);
void import_models(struct exported *e, podfmt_file *file);

#endif
