/* Typed access to what each format is about. The records are those of the reader's callbacks.
 *
 * Paths, failures and edits follow the rules in fields.h. A path that leads to something else than
 * the function is for gives PODFMT_ERROR_VALUE. Pointers, also those in a record, belong to the
 * file. */
#ifndef PODFMT_VIEWS_H
#define PODFMT_VIEWS_H

#include "file.h"
#include "records.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whole lists, without a copy. `*items` may be NULL when `*count` is 0. */

/* The three lists of a POD mesh: "wheels[0].mesh.vertices", "sectors[3].mesh.faces". */
PODFMT_API podfmt_status podfmt_get_vertices(const podfmt_file *file, const char *path,
                                             const podfmt_vec3 **items, size_t *count,
                                             podfmt_error *error);
PODFMT_API podfmt_status podfmt_get_normals(const podfmt_file *file, const char *path,
                                            const podfmt_vec3 **items, size_t *count,
                                            podfmt_error *error);
PODFMT_API podfmt_status podfmt_get_faces(const podfmt_file *file, const char *path,
                                          const podfmt_face **items, size_t *count,
                                          podfmt_error *error);

/* A VOB's "objects[i].points" and "objects[i].triangles". */
PODFMT_API podfmt_status podfmt_get_vob_points(const podfmt_file *file, const char *path,
                                               const podfmt_vob_point **items, size_t *count,
                                               podfmt_error *error);
PODFMT_API podfmt_status podfmt_get_vob_triangles(const podfmt_file *file, const char *path,
                                                  const podfmt_vob_triangle **items, size_t *count,
                                                  podfmt_error *error);

/* The same two lists of an SMX. */
PODFMT_API podfmt_status podfmt_get_smx_points(const podfmt_file *file, const char *path,
                                               const podfmt_smx_point **items, size_t *count,
                                               podfmt_error *error);
PODFMT_API podfmt_status podfmt_get_smx_triangles(const podfmt_file *file, const char *path,
                                                  const podfmt_smx_triangle **items, size_t *count,
                                                  podfmt_error *error);

/* A path's "nodes", "pit_nodes" and "second_pit_nodes". */
PODFMT_API podfmt_status podfmt_get_pth_nodes(const podfmt_file *file, const char *path,
                                              const podfmt_pth_node **items, size_t *count,
                                              podfmt_error *error);

/* Records */

/* "params.wheels[i]" of a POD car. */
PODFMT_API podfmt_status podfmt_get_wheel(const podfmt_file *file, const char *path,
                                          podfmt_wheel *wheel, podfmt_error *error);

/* "scenery.global.items[i]", "animation.by_sector[s].items[i]" and the like. */
PODFMT_API podfmt_status podfmt_get_placement(const podfmt_file *file, const char *path,
                                              podfmt_placement *placement, podfmt_error *error);

/* "pages[i]" of any texture set, "sky.lens_flare", a set's "pictures[i]", a still's "bitmap". */
PODFMT_API podfmt_status podfmt_get_picture(const podfmt_file *file, const char *path,
                                            podfmt_picture *picture, podfmt_error *error);

/* "resources.items[i].variants[j]" of a bank, if it is a sample and its size is not 0. */
PODFMT_API podfmt_status podfmt_get_sound(const podfmt_file *file, const char *path,
                                          podfmt_sound *sound, podfmt_error *error);

/* "entries[i]" or "surplus[i]" of either list. */
PODFMT_API podfmt_status podfmt_get_entry(const podfmt_file *file, const char *path,
                                          podfmt_entry *entry, podfmt_error *error);

/* "objects[i]" of a VOB. */
PODFMT_API podfmt_status podfmt_get_vob_object(const podfmt_file *file, const char *path,
                                               podfmt_vob_object *object, podfmt_error *error);

/* The string at `offset` of a dictionary's pool. The first is at 0, and the next after each NUL.
 * An offset past the pool gives PODFMT_ERROR_PATH. */
PODFMT_API podfmt_status podfmt_get_string(const podfmt_file *file, size_t offset,
                                           podfmt_string *string, podfmt_error *error);

/* One player's path over time, from a replay's "frames" or a ghost's "runs[i].replay.frames". Sets
 * `*count` to the number of poses, and fills up to `capacity` of them; `poses` may be NULL. */
PODFMT_API podfmt_status podfmt_get_poses(const podfmt_file *file, const char *path, int32_t player,
                                          podfmt_pose *poses, size_t capacity, size_t *count,
                                          podfmt_error *error);

/* Conversions */

/* Fills `rgba` with width * height * 4 bytes, rows from the top, all opaque; `capacity` is its
 * room. To use another palette, put it in the record first. Fails with PODFMT_ERROR_UNSUPPORTED for
 * a compressed bitmap, _DAMAGED for a picture outside its data, and _ARGUMENT for too little room.
 * A picture whose `pixels` are not NULL is safe to allocate for: it is no larger than its file
 * allows. */
PODFMT_API podfmt_status podfmt_picture_to_rgba(const podfmt_picture *picture, uint8_t *rgba,
                                                size_t capacity, podfmt_error *error);

/* Fills `pcm` with the record's `count` frames; `capacity` is its room, in frames. Fails with
 * PODFMT_ERROR_DAMAGED if the sound has no samples, and _ARGUMENT for too little room. */
PODFMT_API podfmt_status podfmt_sound_to_pcm(const podfmt_sound *sound, int16_t *pcm,
                                             size_t capacity, podfmt_error *error);

/* Fills `palette` with 256 x red, green, blue for an 8-bit car whose own is all zeros: each index
 * gets the mean color under it in `twin`, the same car in a 16-bit version. An 8-bit `twin` that
 * stores a palette gives that one, which serves for a car that has been repainted. Fails with
 * PODFMT_ERROR_VALUE unless they are such cars, a 16-bit one with as many pages as `car`. */
PODFMT_API podfmt_status podfmt_recover_palette(const podfmt_file *car, const podfmt_file *twin,
                                                uint8_t *palette, podfmt_error *error);

/* Edits */

/* Replaces the POD mesh at `path`, such as "wheels[0].mesh", with copies of the vertices and faces.
 * Works out the counts, the normals of faces and vertices, the radius, and the box or a sector's
 * bounds. A sector's brightness is kept if the number of vertices is, and is neutral otherwise.
 * A face with a wrong corner count, shading or index gives PODFMT_ERROR_VALUE. */
PODFMT_API podfmt_status podfmt_set_mesh(podfmt_file *file, const char *path,
                                         const podfmt_vec3 *vertices, size_t vertex_count,
                                         const podfmt_face *faces, size_t face_count,
                                         podfmt_error *error);

typedef struct podfmt_mesh_parts {
    const podfmt_vec3 *vertices;
    size_t vertex_count;
    const podfmt_face *faces; /* their `normal` is not read */
    size_t face_count;
    /* Each of these may be NULL. A normal of all zeros counts as not given. */
    const podfmt_vec3 *normals;      /* one for each vertex */
    const podfmt_vec3 *face_normals; /* one for each face */
    const uint8_t *brightness;       /* one for each vertex of a sector */
} podfmt_mesh_parts;

/* As podfmt_set_mesh, but with the normals and brightness that are given, and otherwise with those
 * that still hold, in whatever order the vertices and faces now come:
 * - A face whose corners lie where an old face's did keeps its normal, and so does a vertex that
 *   has only such faces. The other normals are worked out.
 * - A vertex that lies where an old one did keeps its brightness. So do all, if some were only
 *   moved. Any other takes that of the nearest old vertex.
 * Fails as podfmt_set_mesh does, and with PODFMT_ERROR_VALUE for brightness outside a sector. */
PODFMT_API podfmt_status podfmt_replace_mesh(podfmt_file *file, const char *path,
                                             const podfmt_mesh_parts *parts, podfmt_error *error);

/* Repaints the picture at `path` from width * height * 4 bytes; alpha is ignored. A pixel that
 * still has the color of podfmt_picture_to_rgba keeps its bytes, and any other gets the nearest
 * color that the picture has. `palette`, unless NULL, is 256 x red, green, blue to use in place of
 * the picture's; the stored one is never changed. Fails as podfmt_picture_to_rgba does, and with
 * PODFMT_ERROR_VALUE for another size than the picture's, or for a color other than gray where the
 * palette is all zeros. */
PODFMT_API podfmt_status podfmt_set_picture(podfmt_file *file, const char *path,
                                            const uint8_t *rgba, uint32_t width, uint32_t height,
                                            const uint8_t *palette, podfmt_error *error);

/* Replaces the samples of the variant at `path` with `frame_count` frames, stored in its format's
 * bits. The other sounds keep theirs, also where they shared them. The loop is cut to fit; the
 * fields `rate`, `loops`, `loop_start` and `loop_length` (in bytes) are set by path. */
PODFMT_API podfmt_status podfmt_set_sound(podfmt_file *file, const char *path, const int16_t *pcm,
                                          size_t frame_count, podfmt_error *error);

/* Replaces the string at `offset` of a dictionary's pool, and fills the rest of its place with
 * NULs. The index points into the pool, so a longer text gives PODFMT_ERROR_VALUE. */
PODFMT_API podfmt_status podfmt_set_string(podfmt_file *file, size_t offset, const char *text,
                                           podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
