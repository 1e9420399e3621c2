#include "scene/vob_textures.h"

#include "core/text.h"
#include "core/words.h"

#include <podfmt/looks.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_TEXTURES = 256, /* a car of the game names a few dozen */
    MAX_NAMED = 60
};

struct texture {
    char name[sizeof((struct vob_page){0}.name) * UTF8_PER_CHARACTER + 1];
    int32_t image; /* or -1 */
    bool is_skin, is_missing, has_alpha;
};

void podfmt_options_set_textures(podfmt_options *options, podfmt_texture_fn find, void *user)
{
    if (options) {
        options->find_texture = find;
        options->texture_user = user;
    }
}

static bool is_taken(const struct list *images, const char *name)
{
    for (uint32_t i = 0; i < images->count; i++)
        if (same_in_any_case(((const podfmt_image *)images->items)[i].name, name, SIZE_MAX))
            return true;
    return false;
}

/* The texture's own name, as far as a scene's names can spell it. */
static void spell_image(char name[NAME_SIZE], const struct texture *texture,
                        const struct list *images)
{
    snprintf(name, NAME_SIZE, "%s", texture->is_skin ? "skin" : texture->name);
    for (char *c = name; *c; c++)
        if (!(small_letter(*c) >= 'a' && small_letter(*c) <= 'z') && !(*c >= '0' && *c <= '9'))
            *c = '_';
    size_t length = strlen(name);
    for (unsigned n = 2; is_taken(images, name); n++)
        snprintf(name + length, NAME_SIZE - length, "_%u", n);
}

static void keep_picture(struct builder *b, struct texture *texture, const podfmt_image *picture)
{
    size_t size = (size_t)picture->width * picture->height * 4;
    /* The default limit goes by the file's size, of which its textures are no part. */
    if (!b->options->max_memory && b->kept.limit + size < 4 * b->options->max_input)
        b->scratch.limit = b->kept.limit += size;
    for (size_t i = 3; i < size && !texture->has_alpha; i += 4)
        texture->has_alpha = picture->rgba[i] < 255;
    char name[NAME_SIZE];
    spell_image(name, texture, &b->scene->images);
    texture->image = builder_add_rgba(
        b, &(podfmt_image){name, "", picture->rgba, picture->width, picture->height});
}

static void warn_of(struct builder *b, const podfmt_error *cause)
{
    podfmt_error warning;
    error_set(&warning, PODFMT_OK, "%s; the car is without this texture", cause->message);
    if (b->scene->warnings.count < MAX_WARNINGS)
        pool_push(&b->kept, &b->scene->warnings, &warning, sizeof warning);
}

static void ask_for(struct builder *b, struct texture *texture)
{
    const podfmt_options *options = b->options;
    podfmt_error cause = {0};
    podfmt_image *picture = options->find_texture(options->texture_user, texture->name,
                                                  texture->is_skin, options, &cause);
    cause.message[sizeof cause.message - 1] = '\0';
    bool is_needed = texture->is_skin && podfmt_options_chosen(options, "skin");
    if (picture && picture->width && picture->height)
        keep_picture(b, texture, picture);
    else if (cause.code == PODFMT_ERROR_MEMORY || cause.code == PODFMT_ERROR_STOPPED ||
             (cause.code && is_needed))
        error_set(b->kept.error, cause.code, "%s", cause.message);
    else if (cause.code && cause.code != PODFMT_ERROR_PATH)
        warn_of(b, &cause);
    else
        texture->is_missing = true;
    podfmt_image_free(picture);
}

/* A car has one skin, whatever its objects call it. */
static struct texture texture_for(struct vob_textures *textures, const char *name, bool is_skin)
{
    struct builder *b = textures->b;
    const struct texture *asked = textures->asked.items;
    for (uint32_t i = 0; i < textures->asked.count; i++)
        if (asked[i].is_skin == is_skin &&
            (is_skin || same_in_any_case(asked[i].name, name, SIZE_MAX)))
            return asked[i];
    struct texture texture = {.image = -1, .is_skin = is_skin};
    snprintf(texture.name, sizeof texture.name, "%s", name);
    if (textures->asked.count >= MAX_TEXTURES && !is_skin) {
        builder_warn(b, "", "only the first %d textures are looked for", MAX_TEXTURES);
    } else if (builder_ok(b)) {
        ask_for(b, &texture);
        pool_push(&b->scratch, &textures->asked, &texture, sizeof texture);
    }
    return texture;
}

void vob_dress(struct vob_textures *textures, podfmt_material *material)
{
    bool is_skin = material->flags & PODFMT_MATERIAL_SKIN;
    if (!textures->b->options->find_texture || !(is_skin || *material->texture))
        return;
    struct texture texture = texture_for(textures, material->texture, is_skin);
    if (texture.image < 0)
        return;
    material->image = texture.image;
    /* A skin takes the place of the color. Any other texture is tinted by it: one picture serves
     * for a white number plate and a yellow one. */
    if (is_skin) {
        material->color[0] = material->color[1] = material->color[2] = 1;
        material->flags &= ~(uint32_t)PODFMT_MATERIAL_CUTOUT;
    } else if (texture.has_alpha) {
        material->color[3] = 1;
    }
}

void vob_name_missing(const struct vob_textures *textures)
{
    const podfmt_options *options = textures->b->options;
    const struct texture *asked = textures->asked.items;
    podfmt_error names = {0};
    unsigned count = 0;
    /* A car needs no skin, so that alone is worth a word only if it was sought somewhere. */
    bool matters = podfmt_options_chosen(options, "textures");
    for (uint32_t i = 0; i < textures->asked.count; i++) {
        if (!asked[i].is_missing || !*asked[i].name)
            continue;
        matters |= !asked[i].is_skin;
        if (count++ < MAX_NAMED)
            error_append(&names, "%s%s%s", count > 1 ? ", " : "", asked[i].name,
                         asked[i].is_skin ? " (the skin)" : "");
    }
    struct voice voice = options_voice(options, textures->b->kept.error);
    if (count && matters)
        voice_note(&voice, "%u texture%s not found, so plain colors stand in: %s%s", count,
                   plural_is(count), names.message, count > MAX_NAMED ? ", ..." : "");
}
