/* What the page calls. Results and failures go back through host.h. One file is open at a time. */
#ifndef WEB_ENTRY_H
#define WEB_ENTRY_H

#include <podfmt/podfmt.h>
#include <stdbool.h>

struct opened {
    podfmt_file *file;
    podfmt_file *twin;        /* NULL, or what `palette` was recovered from */
    uint8_t palette[256 * 3]; /* for pages whose own is all zeros */
};

extern struct opened opened;

void forget_model(void);

/* open.c. All of a source, from malloc; and the file in it. `name` breaks ties. */
uint8_t *read_source(const char *source, size_t *size, podfmt_error *error);
podfmt_file *load_source(const char *name, const char *source, bool partly, podfmt_error *error);

#pragma GCC visibility push(default)

/* open.c */
void web_detect(const char *name, const char *source);
void web_open(const char *name, const char *source, bool partly);
void web_try_twin(const char *name, const char *source, const char *original);
void web_close(void);

/* names.c. These need no file. */
void web_kinds(void);
void web_releases(void);
void web_about_name(const char *name);

/* fields.c */
void web_members(const char *path, uint32_t first, uint32_t count);
void web_field(const char *path);
void web_outline(void);
void web_warnings(void);
void web_info(void);
void web_changes(const char *name, const char *original);

/* editing.c. They change the open file, which web_save then gives. */
void web_set_number(const char *path, double value);
void web_set_text(const char *path, const char *text);
void web_set_bytes(const char *path, const char *source);
void web_set_string(uint32_t offset, const char *text, const char *original);
void web_save(void);

/* workshop.c. The first two make the choices of the others, and the page hears their messages. */
void web_reset_choices(void);
void web_choose(const char *name, const char *text);
void web_preview(const char *textures);
void web_export(void);
void web_export_name(const char *path);
void web_add_to_game(const char *name, const char *game);
/* These put their result in the place of the open file, which is the donor of the last two. */
void web_import(const char *names);
void web_carry(const char *name, const char *original, const char *edited);
void web_convert(const char *name, const char *source, const char *out);
void web_make(const char *model, const char *names, const char *out);

/* contents.c */
void web_pictures(void);
void web_picture(const char *path);
void web_sounds(void);
void web_sound(const char *path);
void web_strings(void);

/* drawing.c. The first two set the view that the others use. */
void web_reset_view(void);
void web_set_view(const char *name, const char *text);
void web_make_model(const char *key, uint32_t offer);
void web_variants(void);
void web_texture_names(void);
void web_draw(void);
void web_sheet(void);
void web_png(const char *source, uint32_t width, uint32_t height);

/* troupe.c */
void web_offer(uint32_t number, uint32_t companions, char *names);
void web_supply(const char *name, const char *source);

/* course.c and driving.c. Without a model, or where there is no ground or lap, they give nothing.
 */
void web_survey(void);
void web_drive(double x, double y, double z, double yaw, double pitch, double meters);
void web_lap(uint32_t reverse, double meters);
void web_place_in_lap(uint32_t reverse, double x, double y, double z);
void web_land(uint32_t reverse, double x, double y, double z, double yaw, double reach);
void web_altitude(double x, double y, double z);

#pragma GCC visibility pop

#endif
