/* Errors, kinds of file, options and I/O callbacks.
 *
 * These rules hold for every function of the library:
 * - A function that can fail takes a podfmt_error last. It may be NULL, and is filled only on
 *   failure. The function returns the error's code, or NULL if it returns a handle.
 * - NULL for a handle or pointer that is needed gives PODFMT_ERROR_ARGUMENT. A function without
 *   an error gives 0 or NULL, or does nothing.
 * - What you pass in stays yours and is not used after the call, unless the contract says so.
 * - What you pass to a callback's `user` comes back unchanged. A callback that returns int returns
 *   0 to go on; anything else ends the call with PODFMT_ERROR_STOPPED. What a callback is given is
 *   valid until it returns. It must return: no longjmp or C++ exception may pass through.
 * - Later releases add values to the enums and bits to the flags. Expect some that you do not know.
 * - File names and text are UTF-8, on Windows too.
 * - Separate handles work on separate threads. A const handle may be used from several. */
#ifndef PODFMT_BASE_H
#define PODFMT_BASE_H

#include <stddef.h>
#include <stdint.h>

#define PODFMT_VERSION "1.1.0"
#define PODFMT_VERSION_MAJOR 1
#define PODFMT_VERSION_MINOR 1
#define PODFMT_VERSION_PATCH 0

#if !defined(PODFMT_BUILDING)
#define PODFMT_API
#elif defined(_WIN32)
#define PODFMT_API __declspec(dllexport)
#else
#define PODFMT_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is running, as "major.minor.patch". The text is static. */
PODFMT_API const char *podfmt_version(void);

/* Errors */

typedef int32_t podfmt_status;
enum {
    PODFMT_OK = 0,
    PODFMT_ERROR_IO = 1,          /* a read, seek or write failed */
    PODFMT_ERROR_MEMORY = 2,      /* the allocator gave NULL */
    PODFMT_ERROR_LIMIT = 3,       /* past a limit; the message says how to raise it */
    PODFMT_ERROR_UNKNOWN = 4,     /* not a file of either game, or of a kind that is not read */
    PODFMT_ERROR_DAMAGED = 5,     /* a file of ours that is cut short or corrupt */
    PODFMT_ERROR_UNSUPPORTED = 6, /* a revision or an encoding that nobody has described */
    PODFMT_ERROR_PATH = 7,        /* no such field */
    PODFMT_ERROR_VALUE = 8,       /* the field has another type, or cannot hold the value */
    PODFMT_ERROR_ARGUMENT = 9,    /* a wrong call */
    PODFMT_ERROR_STOPPED = 10     /* a callback asked to stop */
};

/* The static name of a status, as it is spelled above: "PODFMT_ERROR_PATH". NULL for a value that
 * this library does not have. */
PODFMT_API const char *podfmt_status_name(podfmt_status status);

#define PODFMT_NO_OFFSET (-1)

/* An error or a warning. It is yours, and holds no pointer. */
typedef struct podfmt_error {
    int64_t offset;     /* in the file, or in a container's payload; or PODFMT_NO_OFFSET */
    podfmt_status code; /* PODFMT_OK in a warning */
    char path[252];     /* the field, or "" */
    char message[1024]; /* names the cause and the field, but not the file; no control characters */
} podfmt_error;

typedef int (*podfmt_warning_fn)(void *user, const podfmt_error *warning);

/* Kinds and layouts */

typedef int32_t podfmt_kind;
enum {
    PODFMT_KIND_UNKNOWN = 0,
    PODFMT_KIND_CONTAINER = 1, /* a POD container whose contents nobody has described */
    PODFMT_KIND_CAR = 2,
    PODFMT_KIND_TRACK = 3,
    PODFMT_KIND_PICTURES = 4,
    PODFMT_KIND_STILL = 5,
    PODFMT_KIND_DICTIONARY = 6,
    PODFMT_KIND_TRACK_LIST = 7,
    PODFMT_KIND_CAR_LIST = 8,
    PODFMT_KIND_SOUND_BANK = 9,
    PODFMT_KIND_REPLAY = 10,
    PODFMT_KIND_GHOSTS = 11,
    PODFMT_KIND_VOB = 12,
    PODFMT_KIND_SMX = 13,
    PODFMT_KIND_PTH = 14,
    PODFMT_KIND_LYT = 15
};

typedef int32_t podfmt_release;
enum {
    PODFMT_RELEASE_NONE = 0,
    PODFMT_RELEASE_RETAIL = 1,
    PODFMT_RELEASE_OEM = 2,
    PODFMT_RELEASE_ARCADE = 3
};

/* What decides a file's fields without being one of them. All but `kind` are 0, unless the file is
 * a POD car or track. */
typedef struct podfmt_layout {
    podfmt_kind kind;
    int32_t version; /* 3 to 9 */
    podfmt_release release;
    /* Usually 0. An OEM car: 1 with the retail parameter block, 2 with four shadows.
     * A track of versions 3 to 7: 1 under the key 0x5CA8. */
    int32_t variant;
} podfmt_layout;

/* Static names, such as "track-list", "unknown", "oem" and "" for no release. NULL for a value that
 * this library does not have, so counting up from 0 lists them all. */
PODFMT_API const char *podfmt_kind_name(podfmt_kind kind);
PODFMT_API const char *podfmt_release_name(podfmt_release release);

/* Input and output */

/* Reads up to `size` bytes. Returns how many, 0 at the end, or a negative number on failure. */
typedef int64_t (*podfmt_read_fn)(void *user, void *buffer, size_t size);

/* As lseek: `whence` is 0 from the start, 1 from here, 2 from the end. Returns the new position, or
 * a negative number on failure. The file begins where the source stands when it is handed over.
 * A source whose first seek fails is read as a pipe. */
typedef int64_t (*podfmt_seek_fn)(void *user, int64_t offset, int whence);

/* Writes all `size` bytes and returns 0; anything else gives PODFMT_ERROR_IO. */
typedef int (*podfmt_write_fn)(void *user, const void *data, size_t size);

/* Options. Wherever a function takes them, NULL means the defaults, and they are copied. */

typedef struct podfmt_options podfmt_options;

typedef int32_t podfmt_option;
enum {
    /* The largest file, in bytes. Default: 256 MiB. At most 2 GiB - 1. */
    PODFMT_OPTION_MAX_INPUT = 1,
    /* The most memory for one file or scene, in bytes, which also bounds the work spent on it.
     * 0, the default: 16 times the file's size plus 16 MiB, and MAX_INPUT more for edits. */
    PODFMT_OPTION_MAX_MEMORY = 2,
    /* Scenes of POD cars: 0 intact (the default), 1 damaged, 2 wrecked. */
    PODFMT_OPTION_BODY_SET = 3,
    /* Scenes of VOBs: bit n takes layer n, for n below 32. 0, the default, takes every layer. */
    PODFMT_OPTION_LAYERS = 4,
    /* Scenes of VOBs: 0 visible (the default), 1 shadow, 2 collision. */
    PODFMT_OPTION_LOD = 5,
    /* Loading and streaming, 0 (the default) or 1: take a POD car or track whose checksums hold,
     * but which stops making sense after its meshes. The parts before the fault are fields as
     * usual, and the rest is `unread.bytes`. Ask podfmt_check_whole. */
    PODFMT_OPTION_PARTIAL = 6
};

/* Options with the defaults, from malloc; NULL if it fails. Free them with podfmt_options_free. */
PODFMT_API podfmt_options *podfmt_options_new(void);
PODFMT_API void podfmt_options_free(podfmt_options *options);

/* Fails with PODFMT_ERROR_ARGUMENT for an unknown option or a value out of its range. */
PODFMT_API podfmt_status podfmt_options_set(podfmt_options *options, podfmt_option option,
                                            int64_t value, podfmt_error *error);

/* The name that breaks ties between layouts, such as "ARC.BV5". It is copied, and takes the place
 * of a path's own name. NULL or "" removes it. */
PODFMT_API void podfmt_options_set_name(podfmt_options *options, const char *name);

/* `allocate` returns memory that is aligned as by malloc, or NULL. `deallocate` gets each block
 * back once, with its size. They and `user` must outlive every handle made with these options, and
 * be safe on the threads that use those handles. If either is NULL, malloc and free are used. */
typedef void *(*podfmt_allocate_fn)(void *user, size_t size);
typedef void (*podfmt_deallocate_fn)(void *user, void *block, size_t size);
PODFMT_API void podfmt_options_set_allocator(podfmt_options *options, podfmt_allocate_fn allocate,
                                             podfmt_deallocate_fn deallocate, void *user);

/* Tells a file's kind from as few bytes as it takes, whatever its size; only a POD car or track
 * under a key that is not its own is read through. A damaged file of ours has its kind too. Another
 * program's file gives PODFMT_OK and PODFMT_KIND_UNKNOWN. Fails with PODFMT_ERROR_IO or _MEMORY; a
 * pipe is read whole, so also with _LIMIT. */
PODFMT_API podfmt_status podfmt_detect_path(const char *path, const podfmt_options *options,
                                            podfmt_kind *kind, podfmt_error *error);
PODFMT_API podfmt_status podfmt_detect_memory(const void *data, size_t size,
                                              const podfmt_options *options, podfmt_kind *kind,
                                              podfmt_error *error);
PODFMT_API podfmt_status podfmt_detect_stream(podfmt_read_fn read, podfmt_seek_fn seek, void *user,
                                              const podfmt_options *options, podfmt_kind *kind,
                                              podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
