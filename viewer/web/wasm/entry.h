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

#pragma GCC visibility push(default)

/* open.c. Each reads the host's file, whose name breaks ties. */
void web_detect(const char *name);
void web_open(const char *name);
void web_try_twin(const char *name);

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
