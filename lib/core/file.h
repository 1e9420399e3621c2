/* A loaded file, and what the core needs to know of its format. */
#ifndef CORE_FILE_H
#define CORE_FILE_H

#include "core/arena.h"
#include "core/codec.h"
#include "core/reference.h"

struct pass;
struct probe;

/* For podfmt_about_field. */
struct label {
    const char *names; /* a path without its indexes; NULL ends a table */
    const char *label, *unit, *hint;
};

struct format {
    const char *name; /* of the kind */
    const char *noun; /* for messages */
    size_t root_size;
    walk_fn *walk;
    /* The rest may be NULL. */
    /* Whether the file is of this kind, or of another that it names in the probe. */
    bool (*probe)(struct probe *probe);
    /* The same on signs that chance can give, once no format's probe has taken the file. */
    bool (*guess)(struct probe *probe);
    /* And last, on what is left of the signs in a damaged or empty file. */
    bool (*suspect)(struct probe *probe);
    /* For a kind with several layouts: whether one exists, and read_pass for the right one. */
    bool (*has_layout)(const podfmt_layout *layout);
    podfmt_file *(*read)(struct pass *pass, podfmt_error *error);
    /* Sets what a zeroed root lacks. `codec` is that of the file being read; NULL for a new one. */
    void (*start)(podfmt_file *file, const struct codec *codec);
    struct codec (*codec)(const void *root);
    /* After podfmt_build: works out what reading would have seen from positions in the file. */
    void (*settle)(struct walker *w, void *root);
    const struct label *labels;
};

struct podfmt_file {
    podfmt_layout layout;
    const struct format *format;
    void *root; /* the format's own struct */
    struct list trailing;
    uint64_t size; /* as it was loaded */
    bool edited;
    struct arena arena;
    podfmt_options options;
};

/* An empty file in its own arena, or NULL. `expected` is a guess at the memory that it will take.
 */
podfmt_file *file_start(const struct format *format, const podfmt_layout *layout,
                        const podfmt_options *options, uint64_t size, size_t expected,
                        podfmt_error *error);

/* Lets the file grow by edits, beyond what its size allowed for loading. */
void file_allow_edits(podfmt_file *file);

/* The most memory, and the most work, to spend on what is made from the file as it is now. */
uint64_t file_budget(const podfmt_file *file);

/* Gives each warning of the format's walk, in file order. Fails as podfmt_check does. */
podfmt_status file_warnings(const podfmt_file *file, kind_warning_fn *warn, void *user,
                            podfmt_error *error);

/* The codec that it is saved with; zeros if it has none. */
struct codec file_codec(const podfmt_file *file);

/* Walks the format's fields and then what trails them. */
void walk_file(struct walker *w, podfmt_file *file);
void walk_trailing(struct walker *w, podfmt_file *file);

#endif
