/* file.json: the format's version, the layout, the fields, and what the export recorded. */
#ifndef EXCHANGE_MANIFEST_H
#define EXCHANGE_MANIFEST_H

#include "exchange/json/json.h"
#include "exchange/json/writer.h"
#include "exchange/text_set.h"

#define MANIFEST_NAME "file.json"

enum model_format {
    MODEL_GLB,
    MODEL_OBJ
};

struct manifest {
    podfmt_layout layout;
    /* How the folder was exported, so that an import makes the same scenes. */
    enum model_format format;
    uint32_t layers, lod; /* as the options of these names */
    const char *show;     /* that choice, or NULL */
    bool has_palette;     /* the car's own is zeros, and this one was recovered from its twin */
    uint8_t palette[256][3];
    /* What it recorded. A file.json that a script wrote may have none of it. */
    bool has_original;
    uint32_t original;              /* the checksum of the game file */
    struct text_set other_versions; /* the names of those that lay beside it */
    struct text_set files, sources; /* checksums by name; see exported.h */
};

void write_manifest(const struct manifest *manifest, const podfmt_file *file, struct buffer *out);

/* Fills `manifest`, whose sets have their job. Gives the fields, or after a refusal nothing. */
struct json parse_manifest(struct job *job, const char *text, size_t size,
                           struct manifest *manifest);

/* Every field of a file, and back. docs/export.md has the spelling, which is frozen. */

void write_fields(struct json_writer *w, const char *key, const podfmt_file *file);

/* A key that the file does not have is refused. NULL after a refusal. */
podfmt_file *read_fields(struct job *job, struct json fields, const podfmt_layout *layout);

#endif
