/* The renderer, on the open file. */
#include "course.h"
#include "entry.h"
#include "host.h"

#include <podfmt/exchange.h>
#include <stdlib.h>

podfmt_options *view;
static struct troupe shown;
static struct vec middle; /* of its base */
static char *model_key;   /* what the page calls `shown`, or NULL if there is none */

void forget_model(void)
{
    troupe_free(&shown);
    free(model_key);
    model_key = NULL;
    forget_course();
}

bool has_model(void)
{
    return model_key;
}

void web_reset_view(void)
{
    podfmt_options_free(view);
    view = podfmt_options_new();
}

void web_set_view(const char *name, const char *text)
{
    podfmt_error error;
    if (podfmt_options_choose(view, name, text, &error) != PODFMT_OK)
        put_choice_error(&error);
}

static struct vec middle_of(const podfmt_scene *scene)
{
    size_t count;
    struct bounds box = NO_BOUNDS;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    for (size_t i = 0; i < count; i++)
        if (nodes[i].role < PODFMT_ROLE_START)
            add_node_bounds(&box, &nodes[i]);
    return box.low.x > box.high.x ? (struct vec){0, 0, 0} : bounds_middle(&box);
}

/* All layers at once are no car, so the page shows the first variant unless they are asked for. */
static void choose_first_variant(void)
{
    podfmt_layers layers = {0};
    if (podfmt_options_chosen(view, "variant") || podfmt_options_chosen(view, "layers"))
        return;
    podfmt_get_layers(opened.file, NULL, &layers, NULL);
    if (layers.variant_count)
        web_set_view("variant", layers.variants[0].name);
}

static void put_layers(void)
{
    podfmt_layers layers = {0};
    const char *variant = podfmt_options_chosen(view, "variant");
    podfmt_get_layers(opened.file, view, &layers, NULL);
    put_text("variant", variant ? variant : "");
    put_number("layers", (layers.chosen ? layers.chosen : UINT32_MAX) & layers.used);
}

/* Of the open file. Scenery is no part of `triangles`, as for `pod-viewer info`. */
static void put_summary(void)
{
    size_t count;
    double triangles = 0, of_role[32] = {0};
    const podfmt_node *nodes = podfmt_scene_nodes(shown.scenes[0], &count);
    for (size_t i = 0; i < count; i++) {
        triangles += nodes[i].role <= PODFMT_ROLE_GROUND ? nodes[i].triangle_count : 0;
        of_role[nodes[i].role]++;
    }
    put_record();
    put_number("triangles", triangles);
    put_number("props", of_role[PODFMT_ROLE_PROP]);
    put_number("starts", of_role[PODFMT_ROLE_START]);
    put_number("reverseStarts", of_role[PODFMT_ROLE_REVERSE_START]);
    put_number("checkpoints", of_role[PODFMT_ROLE_CHECKPOINT]);
    put_number("lines", of_role[PODFMT_ROLE_LINE]);
    put_number("base", (double)shown.base);
    put_layers();
    put_point("middle", &shown, middle);
    const podfmt_error *warnings = podfmt_scene_warnings(shown.scenes[0], &count);
    for (size_t i = 0; i < count; i++)
        put_warning(NULL, &warnings[i]);
}

/* Makes the model unless it has this key already, and gives its summary and then its warnings.
 * Or gives nothing, for want of the offer; or the names of the files that it wants. */
void web_make_model(const char *key, uint32_t offer)
{
    choose_first_variant();
    if (!has_offer(offer) || !model_key || strcmp(key, model_key) != 0) {
        forget_model();
        if (!has_offer(offer) || !troupe_make(&shown, view))
            return;
        middle = middle_of(shown.scenes[shown.base]);
        model_key = calloc(strlen(key) + 1, 1);
        if (!model_key) {
            put_failure("there is not enough memory for this model");
            return;
        }
        memcpy(model_key, key, strlen(key));
    }
    put_summary();
}

/* Gives the mask of the layers that have triangles, and then each variant. */
void web_variants(void)
{
    podfmt_layers layers = {0};
    podfmt_get_layers(opened.file, NULL, &layers, NULL);
    put_record();
    put_number("layers", layers.used);
    for (uint32_t i = 0; i < layers.variant_count; i++) {
        put_record();
        put_text("name", layers.variants[i].name);
        put_number("layers", layers.variants[i].layers & layers.used);
    }
}

/* Gives the names of the textures that the model takes, but for its skin. */
void web_texture_names(void)
{
    size_t count = 0;
    const podfmt_material *looks =
        model_key ? podfmt_scene_materials(shown.scenes[0], &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (*looks[i].texture && !(looks[i].flags & PODFMT_MATERIAL_SKIN)) {
            put_record();
            put_text("name", looks[i].texture);
        }
}

static void put_image(const podfmt_image *image)
{
    put_record();
    put_number("width", image->width);
    put_number("height", image->height);
    put_bytes("rgba", image->rgba, (size_t)image->width * image->height * 4);
}

static void put_camera(const podfmt_camera *camera)
{
    put_record();
    put_bytes("eye", camera->eye, sizeof camera->eye);
    put_bytes("right", camera->right, sizeof camera->right);
    put_bytes("up", camera->up, sizeof camera->up);
    put_bytes("forward", camera->forward, sizeof camera->forward);
    put_number("yaw", camera->yaw);
    put_number("pitch", camera->pitch);
    put_number("zoom", camera->zoom);
    put_number("pixel", camera->pixel);
    put_number("radius", camera->radius);
}

/* Gives the picture, and then the camera. */
void web_draw(void)
{
    podfmt_error error;
    podfmt_camera camera;
    if (!model_key)
        return;
    const podfmt_image *image = podfmt_stage_draw(shown.stage, view, &camera, &error);
    if (!image) {
        put_choice_error(&error);
        return;
    }
    put_image(image);
    put_camera(&camera);
}

void web_sheet(void)
{
    podfmt_error error;
    podfmt_image *sheet = podfmt_draw(opened.file, NULL, 0, view, &error);
    if (sheet)
        put_image(sheet);
    else
        put_choice_error(&error);
    podfmt_image_free(sheet);
}

/* Gives the PNG of a source that is RGBA, in parts. */
void web_png(const char *source, uint32_t width, uint32_t height)
{
    podfmt_error error;
    size_t size;
    uint8_t *rgba = read_source(source, &size, &error);
    const podfmt_image image = {"", "", rgba, width, height};
    if (!rgba || podfmt_write_picture(&image, put_part, NULL, NULL, &error) != PODFMT_OK)
        put_failure(error.message);
    free(rgba);
}
