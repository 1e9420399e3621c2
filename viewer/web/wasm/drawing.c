/* The renderer, on the open file. */
#include "entry.h"
#include "host.h"

static podfmt_options *view;
static podfmt_stage *stage;

void forget_model(void)
{
    podfmt_stage_free(stage);
    stage = NULL;
}

/* A link names a choice without the command's dashes. */
static void put_error(const podfmt_error *error)
{
    put_failure(error->message + (strncmp(error->message, "--", 2) == 0 ? 2 : 0));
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
        put_error(&error);
}

/* Scenery is no part of `triangles`, as for `pod-viewer info`. */
static void put_summary(const podfmt_scene *scene)
{
    size_t count;
    double triangles = 0, starts = 0, reverse_starts = 0, checkpoints = 0, lines = 0, props = 0;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    for (size_t i = 0; i < count; i++) {
        triangles += nodes[i].role <= PODFMT_ROLE_GROUND ? nodes[i].triangle_count : 0;
        props += nodes[i].role == PODFMT_ROLE_PROP;
        starts += nodes[i].role == PODFMT_ROLE_START;
        reverse_starts += nodes[i].role == PODFMT_ROLE_REVERSE_START;
        checkpoints += nodes[i].role == PODFMT_ROLE_CHECKPOINT;
        lines += nodes[i].role == PODFMT_ROLE_LINE;
    }
    put_record();
    put_number("triangles", triangles);
    put_number("props", props);
    put_number("starts", starts);
    put_number("reverseStarts", reverse_starts);
    put_number("checkpoints", checkpoints);
    put_number("lines", lines);
    const podfmt_error *warnings = podfmt_scene_warnings(scene, &count);
    for (size_t i = 0; i < count; i++)
        put_warning(NULL, &warnings[i]);
}

/* Gives a summary of the scene, and then its warnings. */
void web_make_model(void)
{
    forget_model();
    podfmt_error error;
    podfmt_options_set_twin(view, opened.twin);
    podfmt_scene *scene = podfmt_scene_new(opened.file, view, &error);
    stage = scene ? podfmt_stage_new(scene, NULL, 0, view, &error) : NULL;
    if (stage)
        put_summary(scene);
    else
        put_error(&error);
    podfmt_scene_free(scene);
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
    const podfmt_image *image = podfmt_stage_draw(stage, view, &camera, &error);
    if (!image) {
        put_error(&error);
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
        put_error(&error);
    podfmt_image_free(sheet);
}
