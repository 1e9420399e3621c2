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
void web_try_twin(const char *name, const char *source);
void web_close(void);

/* names.c. These need no file. */
void web_kinds(void);
void web_about_name(const char *name);

/* fields.c */
void web_members(const char *path, uint32_t first, uint32_t count);
void web_warnings(void);

/* contents.c */
void web_pictures(void);
void web_picture(const char *path);
void web_sounds(void);
void web_sound(const char *path);
void web_strings(void);
void web_entries(void);
void web_layers(void);

/* drawing.c. The first two set the view that the others use. */
void web_reset_view(void);
void web_set_view(const char *name, const char *text);
void web_make_model(void);
void web_draw(void);
void web_sheet(void);

#pragma GCC visibility pop

#endif
