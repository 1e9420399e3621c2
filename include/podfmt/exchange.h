/* libpodfmt-exchange takes game files to the formats of other programs, and back: glTF, OBJ, PNG,
 * WAV and JSON. It opens no file: all goes through named buffers.
 *
 * The rules of base.h hold, with these additions:
 * - A message starts with the name of the buffer that it is about, if there is one.
 * - Warnings and notes go to the listener of the options.
 * - The decoders of JPEG, TGA and BMP and of compressed meshes take memory from malloc. */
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

/* Models */

/* Reads the glTF or OBJ of this name as a scene, as podfmt_scene_compose describes one. The files
 * that it names are looked for in the folder alone. Free it with podfmt_scene_free.
 * Fails as podfmt_folder_get does, or with PODFMT_ERROR_UNKNOWN, _DAMAGED, _UNSUPPORTED, _LIMIT
 * or _STOPPED. */
PODFMT_API podfmt_scene *podfmt_read_model(podfmt_folder *folder, const char *name,
                                           const podfmt_options *options, podfmt_error *error);

/* Pictures */

/* Decodes a PNG, JPEG, TGA, BMP or DDS, with the values that were painted: no gamma or profile is
 * applied. Free it with podfmt_image_free. Fails with PODFMT_ERROR_UNKNOWN, _DAMAGED, _UNSUPPORTED,
 * _MEMORY or _LIMIT. */
PODFMT_API podfmt_image *podfmt_read_picture(const void *data, size_t size,
                                             const podfmt_options *options, podfmt_error *error);

/* A podfmt_texture_fn whose `user` is a podfmt_folder. It takes the file that is listed as NAME.dds,
 * .png, .jpg or .jpeg, in any letter case and at any depth, and for the skin the one that the choice
 * "skin" names. Fails as podfmt_folder_get and podfmt_read_picture do. */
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
