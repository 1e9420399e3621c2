#include "exchange/writing/writers.h"

#define TEXTURE_PREFIX "texture-"

const char *picture_file_name(struct job *job, const char *path, const char *ending)
{
    static const char *const shorter[][2] = {
        {"textures.pages[", "page-"}, {"pictures[", "picture-"}, {"[", "-"}, {"]", ""}, {".", "-"}};
    char stem[sizeof((podfmt_error){0}.path)];
    size_t length = 0;
    /* The stem is never longer than the path. */
    for (const char *at = path; *at && at - path < (ptrdiff_t)sizeof stem - 16;) {
        uint32_t i = 0;
        while (i < COUNT_OF(shorter) && strncmp(at, shorter[i][0], strlen(shorter[i][0])) != 0)
            i++;
        size_t size = i < COUNT_OF(shorter) ? strlen(shorter[i][1]) : 1;
        memcpy(stem + length, i < COUNT_OF(shorter) ? shorter[i][1] : at, size);
        length += size;
        at += i < COUNT_OF(shorter) ? strlen(shorter[i][0]) : 1;
    }
    return job_text(job, "%.*s%s.png", (int)length, stem, ending);
}

const char *image_file_name(struct job *job, const podfmt_image *image, const char *ending)
{
    return image->path[0] ? picture_file_name(job, image->path, ending)
                          : job_text(job, TEXTURE_PREFIX "%s%s.png", image->name, ending);
}

bool is_guide(const char *name)
{
    return strcmp(name, SKIN_TEMPLATE_NAME) == 0 || strstr(name, OUTLINES_ENDING ".png") ||
           strstr(name, ALPHA_ENDING ".png") ||
           strncmp(name, TEXTURE_PREFIX, strlen(TEXTURE_PREFIX)) == 0;
}
