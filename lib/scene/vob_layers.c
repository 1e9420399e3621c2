/* Which of a VOB's layers go into its scene. */
#include "scene/vob_layers.h"

#include "core/choices.h"
#include "core/number.h"
#include "core/text.h"
#include "core/words.h"
#include "scene/vob_look.h"

#include <podfmt/kinds.h>
#include <string.h>

/* No table in the file says which layers belong together. Each row was drawn and is a whole car.
 * `family` has further layers that the file must name, where two cars' rows are alike. */
static const struct {
    const char *name, *layers, *family;
} variants[] = {
    {"XRG", "main,GT+T,In GT+T,GT", NULL},
    {"XRT", "main,GT+T,In GT+T,T", NULL},
    {"XRR", "main,GTR,cage,In GTR", NULL},
    {"XFG", "main,STOCK,INT_sto", NULL},
    {"XFR", "main,GTR,cage,spoilr2,INT_GTR", NULL},
    {"FXO", "main,TURBO", NULL},
    {"FXR", "main,GTR,cage", "TURBO"},
    {"FZ5", "main,FZ50", NULL},
    {"FZR", "main,GTR,cage", "FZ50"},
    {"LX4", "body,dash,roll_ba,seat,h_light,body_4,mudg_4,pipe_4", NULL},
    {"LX6", "body,dash,roll_ba,seat,h_light,body_6,mudg_6,pipe_6", NULL},
    {"UF1", "main,inside,seat,dash,h_glass,roof,roof_in,STOCK", NULL},
    {"UFR", "main,inside,seat,dash,h_glass,roof,roof_in,GTR,cage", NULL},
};
_Static_assert(COUNT_OF(variants) <= COUNT_OF((podfmt_layers){0}.variants), "all of them fit");

/* The names are without the spaces around them. */
struct roll {
    char names[VOB_LAYERS][sizeof((struct vob){0}.layers[0]) * UTF8_PER_CHARACTER + 1];
    uint32_t used;
};

static void call_roll(const struct vob *vob, struct roll *roll)
{
    for (uint32_t layer = 0; layer < VOB_LAYERS; layer++) {
        char *name = roll->names[layer];
        text_decode_chars(vob->layers[layer], sizeof vob->layers[layer], name);
        size_t start = strspn(name, " "), end = strlen(name);
        while (end > start && name[end - 1] == ' ')
            name[--end] = '\0';
        memmove(name, name + start, end - start + 1);
    }
    roll->used = 0;
    for (uint32_t i = 0; i < vob->objects.count; i++) {
        const struct list *list = &vob_object_at(vob, i)->triangles;
        const podfmt_vob_triangle *triangles = list->items;
        for (uint32_t t = 0; t < list->count; t++)
            roll->used |= triangles[t].layer < VOB_LAYERS ? 1U << triangles[t].layer : 0;
    }
}

/* A number comes first, so that each layer can be chosen alone whatever the names are; then the
 * name as it is spelled; then in another letter case. Layers may share a name. */
static uint32_t layers_called(const struct roll *roll, struct word word)
{
    uint32_t spelled = 0, similar = 0;
    for (uint32_t layer = 0; layer < VOB_LAYERS && word.length > 0; layer++) {
        const char *name = roll->names[layer];
        if (word_is(word, int_text(layer).text) && (roll->used >> layer & 1 || *name))
            return 1U << layer;
        if (!word_is(word, name))
            continue;
        similar |= 1U << layer;
        if (memcmp(word.start, name, (size_t)word.length) == 0)
            spelled |= 1U << layer;
    }
    return spelled ? spelled : similar;
}

/* 0 if the file lacks one of them, which is then in `word`. */
static uint32_t layers_listed(const struct roll *roll, const char *list, struct word *word)
{
    uint32_t mask = 0;
    while (list) {
        *word = next_word(&list);
        uint32_t found = layers_called(roll, *word);
        if (!found)
            return 0;
        mask |= found;
    }
    return mask;
}

static void find_variants(const struct roll *roll, podfmt_layers *layers)
{
    for (uint32_t i = 0; i < COUNT_OF(variants); i++) {
        struct word lacking;
        uint32_t mask = layers_listed(roll, variants[i].layers, &lacking);
        if (!mask || (variants[i].family && !layers_listed(roll, variants[i].family, &lacking)))
            continue;
        podfmt_variant *variant = &layers->variants[layers->variant_count++];
        memcpy(variant->name, variants[i].name, strlen(variants[i].name) + 1);
        variant->layers = mask;
    }
}

/* Adds those that have triangles, as "0 main, 3 GTR, 7". */
static void append_layers(podfmt_error *message, const struct roll *roll)
{
    const char *comma = "";
    for (uint32_t layer = 0; layer < VOB_LAYERS; layer++) {
        const char *name = roll->names[layer];
        if (roll->used >> layer & 1) {
            error_append(message, "%s%s%s%s", comma, int_text(layer).text, *name ? " " : "", name);
            comma = ", ";
        }
    }
    error_append(message, "%s", roll->used ? "" : "none");
}

static void append_variants(podfmt_error *message, const podfmt_layers *layers)
{
    for (uint32_t i = 0; i < layers->variant_count; i++)
        error_append(message, "%s%s", i ? ", " : "", layers->variants[i].name);
}

static bool choose_variant(const char *text, podfmt_layers *layers, podfmt_error *error)
{
    const char *rest = text;
    struct word word = next_word(&rest);
    for (uint32_t i = 0; i < layers->variant_count && !rest; i++) {
        if (word_is(word, layers->variants[i].name)) {
            layers->chosen |= layers->variants[i].layers;
            return true;
        }
    }
    error_of_choice(error, "variant", "names \"%.40s\", which this car lacks; %s", text,
                    layers->variant_count ? "it has "
                                          : "none is known for it, so choose with --layers");
    append_variants(error, layers);
    return false;
}

static bool choose_layers(const char *list, const struct roll *roll, podfmt_layers *layers,
                          podfmt_error *error)
{
    struct word lacking;
    uint32_t mask = layers_listed(roll, list, &lacking);
    layers->chosen |= mask;
    if (mask)
        return true;
    error_of_choice(error, "layers", "names \"%.*s\", which this car lacks; it has ",
                    lacking.length < 40 ? lacking.length : 40, lacking.start);
    append_layers(error, roll);
    return false;
}

static bool has_layers(const podfmt_file *file)
{
    return podfmt_about_kind(file->layout.kind)->traits & PODFMT_TRAIT_LAYERS;
}

podfmt_status podfmt_get_layers(const podfmt_file *file, const podfmt_options *options,
                                podfmt_layers *layers, podfmt_error *error)
{
    if (!file || !layers)
        return error_null(error);
    podfmt_layers found = {0};
    if (has_layers(file)) {
        const char *variant = podfmt_options_chosen(options, "variant");
        const char *list = podfmt_options_chosen(options, "layers");
        struct roll roll;
        podfmt_error wrong;
        call_roll(file->root, &roll);
        found = (podfmt_layers){.chosen = options_or_defaults(options)->layers, .used = roll.used};
        find_variants(&roll, &found);
        if ((variant && *variant && !choose_variant(variant, &found, &wrong)) ||
            (list && *list && !choose_layers(list, &roll, &found, &wrong)))
            return error_pass(error, &wrong);
    }
    *layers = found;
    return PODFMT_OK;
}

void hint_at_layers(const podfmt_file *file, const podfmt_options *options,
                    const struct voice *voice)
{
    podfmt_layers layers;
    if (podfmt_get_layers(file, options, &layers, NULL) != PODFMT_OK || layers.chosen ||
        podfmt_options_chosen(options, "layers") || (layers.used & (layers.used - 1)) == 0)
        return;
    struct roll roll;
    podfmt_error hint;
    call_roll(file->root, &roll);
    error_set(&hint, PODFMT_OK, "all layers are drawn, so variants may overlap; choose with ");
    if (layers.variant_count) {
        error_append(&hint, "--variant from ");
        append_variants(&hint, &layers);
        error_append(&hint, ", or with ");
    }
    error_append(&hint, "--layers from ");
    append_layers(&hint, &roll);
    voice_pass(voice, PODFMT_LEVEL_NOTE, &hint);
}
