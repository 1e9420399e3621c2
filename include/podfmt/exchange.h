/* libpodfmt-exchange takes game files to the formats of other programs, and back: glTF, OBJ, PNG,
 * WAV and JSON. It opens no file: all goes through named buffers.
 *
 * The rules of base.h hold, with these additions:
 * - A message starts with the name of the buffer that it is about, if there is one.
 * - Warnings and notes go to the listener of the options.
 * - The codecs of pictures and of compressed meshes and sounds take their working memory from
 *   malloc. */
#ifndef PODFMT_EXCHANGE_H
#define PODFMT_EXCHANGE_H

#include "podfmt.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Folders */

/* Named buffers. A name has / between its parts, and is found in any letter case. */
typedef struct podfmt_folder podfmt_folder;

/* Gives the bytes under a name, which must last until the folder is freed, and returns PODFMT_OK;
 * or returns PODFMT_ERROR_PATH if there are none; or another code, with the cause in `error`.
 * The name may come from a file, such as a model's "../textures/paint.png": distrust it. */
typedef podfmt_status (*podfmt_fetch_fn)(void *user, const char *name, const void **data,
                                         size_t *size, podfmt_error *error);

/* An empty folder. `fetch`, unless NULL, is asked for what the folder lacks, once for each name
 * that it has. Free it with podfmt_folder_free. Fails with PODFMT_ERROR_MEMORY. */
PODFMT_API podfmt_folder *podfmt_folder_new(podfmt_fetch_fn fetch, void *user,
                                            const podfmt_options *options, podfmt_error *error);
PODFMT_API void podfmt_folder_free(podfmt_folder *folder);

/* Adds a copy of the bytes, in place of any under just that name. With NULL for `data` it only
 * lists the name, and leaves the bytes to `fetch`. Fails with PODFMT_ERROR_MEMORY. */
PODFMT_API podfmt_status podfmt_folder_put(podfmt_folder *folder, const char *name,
                                           const void *data, size_t size, podfmt_error *error);

/* The bytes belong to the folder, and last until it is freed or their name is put again.
 * Fails with PODFMT_ERROR_PATH if there are none, with _MEMORY, or as `fetch` does. */
PODFMT_API podfmt_status podfmt_folder_get(podfmt_folder *folder, const char *name,
                                           const uint8_t **data, size_t *size, podfmt_error *error);

/* The names in the order of their arrival; NULL past the last. They belong to the folder. */
PODFMT_API const char *podfmt_folder_name(const podfmt_folder *folder, size_t index);

/* Exporting and importing. docs/export.md describes the folder. */

/* The file as ordinary files: file.json, models, pictures, sounds and text. It follows the choices
 * "format", "layers", "variant", "lod", "show" and "size", the twin and the textures of the
 * options. Free the result with podfmt_folder_free. Fails with PODFMT_ERROR_ARGUMENT for a wrong
 * choice, or with _MEMORY, _LIMIT or _STOPPED. */
PODFMT_API podfmt_folder *podfmt_export(const podfmt_file *file, const podfmt_options *options,
                                        podfmt_error *error);

/* Builds the file that an exported folder's file.json describes, and applies each other file that
 * was changed. The folder must list its names. It follows the choices "model", "all-sets" and
 * "rebuild". Once all has gone well, the listener gets a note for each change; there is none if the
 * result is the exported file. Free it with podfmt_file_free.
 * Fails with PODFMT_ERROR_VALUE for a change that cannot be applied, and as podfmt_build and
 * podfmt_read_model do. */
PODFMT_API podfmt_file *podfmt_import(podfmt_folder *folder, const podfmt_options *options,
                                      podfmt_error *error);

/* Hands `write` what a person is told of a file, as the JSON of `pod-viewer info --json` without
 * its "path". With the choice "annotated", which is for editors, each value that is a field becomes
 * {"path", "label", "unit", "hint", "value"}, with "names" for what its numbers mean or with the
 * "bit" that is meant; and races have their splits and drivers.
 * Fails with PODFMT_ERROR_IO, _MEMORY, _LIMIT or _STOPPED. */
PODFMT_API podfmt_status podfmt_info(const podfmt_file *file, podfmt_write_fn write, void *user,
                                     const podfmt_options *options, podfmt_error *error);

/* Installing */

enum {
    /* The result is for writing into the game's folder itself. Its names are that folder's own, and
     * each file that it replaces is also in it as NAME.bak, or else .bak2 and so on. */
    PODFMT_ADD_IN_PLACE = 1 << 0
};

/* The files that put a POD car or track into a game: the file in each version that the game uses,
 * and the game's list with an entry for it, under DATA/BINARY. `name` is what to call the file; its
 * folders and its extension do not count. `game` must list the names of its files, and is only
 * read. It uses the choices "title", "like" and "replace", and the twin of the options. `flags` are
 * PODFMT_ADD_*. docs/versions.md has the rules.
 *
 * Free the result with podfmt_folder_free. Fails with PODFMT_ERROR_PATH for a game without a list;
 * _VALUE for a full list, a name that the game cannot have or a file of another kind; _ARGUMENT for
 * a wrong choice; or as podfmt_folder_get, podfmt_load_memory and podfmt_convert do. */
PODFMT_API podfmt_folder *podfmt_add_to_game(podfmt_folder *game, const podfmt_file *file,
                                             const char *name, uint32_t flags,
                                             const podfmt_options *options, podfmt_error *error);

/* Models */

/* Reads the glTF or OBJ of this name as a scene, as podfmt_scene_compose describes one. The files
 * that it names are looked for in the folder alone. Free it with podfmt_scene_free.
 * Fails as podfmt_folder_get does, or with PODFMT_ERROR_UNKNOWN, _DAMAGED, _UNSUPPORTED, _LIMIT
 * or _STOPPED. */
PODFMT_API podfmt_scene *podfmt_read_model(podfmt_folder *folder, const char *name,
                                           const podfmt_options *options, podfmt_error *error);

/* A podfmt_simplify_fn, by meshoptimizer, which takes memory from malloc. The scenes of
 * podfmt_read_model have it. */
PODFMT_API size_t podfmt_simplify(uint32_t *indices, size_t index_count, const float *positions,
                                  size_t vertex_count, size_t target, float error);

/* Pictures */

/* Decodes a PNG, JPEG, TGA, BMP or DDS, with the values that were painted: no gamma or profile is
 * applied. Free it with podfmt_image_free. Fails with PODFMT_ERROR_UNKNOWN, _DAMAGED, _UNSUPPORTED,
 * _MEMORY or _LIMIT. */
PODFMT_API podfmt_image *podfmt_read_picture(const void *data, size_t size,
                                             const podfmt_options *options, podfmt_error *error);

/* A podfmt_texture_fn whose `user` is a podfmt_folder. It takes the file that is listed as
 * NAME.dds, .png, .jpg or .jpeg, in any letter case and at any depth, and for the skin the one that
 * the choice "skin" names. Fails as podfmt_folder_get and podfmt_read_picture do. */
PODFMT_API podfmt_image *podfmt_find_texture(void *folder, const char *name, int32_t skin,
                                             const podfmt_options *options, podfmt_error *error);

/* Hands `write` a PNG, which has alpha only if a pixel needs it. Fails with PODFMT_ERROR_VALUE for
 * a picture without pixels, or with _IO, _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_write_picture(const podfmt_image *image, podfmt_write_fn write,
                                              void *user, const podfmt_options *options,
                                              podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
