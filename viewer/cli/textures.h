/* A VOB's textures and skin from the disk, for each scene that is made with the call's options. */
#ifndef CLI_TEXTURES_H
#define CLI_TEXTURES_H

#include "cli/disk.h"

#define TEXTURE_OPTIONS                                                                            \
    {"skin", "FILE", "a VOB's paint, as JPEG, PNG or DDS"},                                        \
    {                                                                                              \
        "textures", "DIR", "where a VOB's textures are (default: the data folder)"                 \
    }

struct textures {
    struct call *call;
    struct disk_folder disk;
    bool is_listed, has_skin;
};

/* Nothing is read until a scene asks. `textures` must not move, and is to be closed in any case. */
enum status open_textures(struct call *call, struct textures *textures);
void close_textures(struct textures *textures);

#endif
