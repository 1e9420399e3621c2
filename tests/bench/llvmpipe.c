/* All that can be done before the clock starts is: the parts out of sight are left out, the light
 * is worked out for each vertex, the glass is sorted, and the triangles lie in buffers by texture.
 */
#include "llvmpipe.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdlib.h>
#include <string.h>

#define STATE_FLAGS (PODFMT_MATERIAL_TWO_SIDED | PODFMT_MATERIAL_CUTOUT | PODFMT_MATERIAL_BLEND)

struct corner {
    float position[3], uv[2], color[4];
};

/* A run of indices that one call draws. */
struct batch {
    GLuint texture;
    uint32_t flags;
    size_t first, count;
};

static struct {
    struct batch *batches;
    struct corner *corners;
    uint32_t *indices;
    size_t batch_count, corner_count, index_count;
    struct use {
        const struct paint *paint;
        int side;
        uint32_t corner;
    } * last_uses; /* of each vertex, so that triangles share corners as they do in the model */
} peer;

static void *zeros(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block)
        abort();
    return block;
}

static GLuint texture_of(const podfmt_stage *stage, const struct paint *paint)
{
    return paint->texture ? (GLuint)(paint->texture - stage->textures) + 1 : 0;
}

static uint32_t corner_for(const struct shot *shot, const struct paint *paint, int side,
                           uint32_t index)
{
    struct use *use = &peer.last_uses[index];
    if (use->paint == paint && use->side == side)
        return use->corner;
    *use = (struct use){paint, side, (uint32_t)peer.corner_count++};
    const struct vertex *vertex = &shot->stage->vertices[index];
    struct corner *corner = &peer.corners[use->corner];
    memcpy(corner->position, vertex->position, sizeof corner->position);
    memcpy(corner->uv, vertex->uv, sizeof corner->uv);
    double color[3];
    shot_color_corner(shot, paint, vertex, side, color);
    /* OpenGL stops a color at 1, so a texture's light is halved here and doubled later. */
    for (int c = 0; c < 3; c++)
        corner->color[c] = (float)(color[c] / (paint->texture ? 2 : 255));
    corner->color[3] = paint->color[3];
    return use->corner;
}

static void add_triangle(const struct shot *shot, uint32_t index)
{
    const struct triangle *triangle = &shot->stage->triangles[index];
    const struct paint *paint = &shot->stage->paints[triangle->paint];
    struct batch batch = {texture_of(shot->stage, paint), paint->flags & STATE_FLAGS,
                          peer.index_count, 0};
    const struct batch *last = &peer.batches[peer.batch_count ? peer.batch_count - 1 : 0];
    if (last->count == 0 || last->texture != batch.texture || last->flags != batch.flags)
        peer.batches[peer.batch_count++] = batch;
    peer.batches[peer.batch_count - 1].count += 3;
    struct shares shares = shares_of(shot->workspace->projected, triangle);
    int side = side_seen(paint, &shares);
    for (int c = 0; c < 3; c++)
        peer.indices[peer.index_count++] = corner_for(shot, paint, side, triangle->corners[c]);
}

static bool is_in_sight(const struct shot *shot, const struct stage_part *part)
{
    for (uint32_t i = 1; i < shot->piece_count; i++)
        if (shot->pieces[i].triangle - part->first_triangle < part->triangle_count)
            return true;
    return false;
}

static void add_opaque(const struct shot *shot, GLuint texture, uint32_t flags)
{
    const podfmt_stage *stage = shot->stage;
    for (const struct stage_part *part = stage->parts; part < stage->parts + stage->part_count;
         part++) {
        uint32_t count = is_in_sight(shot, part) ? part->triangle_count : 0;
        for (uint32_t i = part->first_triangle; i < part->first_triangle + count; i++) {
            const struct paint *paint = &stage->paints[stage->triangles[i].paint];
            if (texture_of(stage, paint) == texture && (paint->flags & STATE_FLAGS) == flags)
                add_triangle(shot, i);
        }
    }
}

static void upload_triangles(const struct shot *shot)
{
    size_t most = shot->stage->triangle_count;
    peer.batches = zeros(most, sizeof *peer.batches);
    peer.corners = zeros(3 * most, sizeof *peer.corners);
    peer.indices = zeros(3 * most, sizeof *peer.indices);
    peer.last_uses = zeros(shot->stage->vertex_count, sizeof *peer.last_uses);
    for (GLuint texture = 0; texture <= shot->stage->texture_count; texture++) {
        add_opaque(shot, texture, 0);
        add_opaque(shot, texture, PODFMT_MATERIAL_TWO_SIDED);
    }
    for (uint32_t i = shot->first_see_through; i < shot->piece_count; i++)
        if (i == 1 || shot->pieces[i].triangle != shot->pieces[i - 1].triangle)
            add_triangle(shot, shot->pieces[i].triangle);

    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(peer.corner_count * sizeof *peer.corners),
                 peer.corners, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 2);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(peer.index_count * sizeof *peer.indices),
                 peer.indices, GL_STATIC_DRAW);
}

/* OpenGL takes a place in a buffer as a pointer. */
static const void *in_buffer(size_t offset)
{
    const void *pointer;
    memcpy(&pointer, &offset, sizeof pointer);
    return pointer;
}

static void describe_corners(void)
{
    glVertexPointer(3, GL_FLOAT, sizeof(struct corner), NULL);
    glTexCoordPointer(2, GL_FLOAT, sizeof(struct corner), in_buffer(offsetof(struct corner, uv)));
    glColorPointer(4, GL_FLOAT, sizeof(struct corner), in_buffer(offsetof(struct corner, color)));
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
}

static void upload_textures(const podfmt_stage *stage)
{
    for (GLuint i = 0; i < stage->texture_count; i++) {
        const struct texture *texture = &stage->textures[i];
        glBindTexture(GL_TEXTURE_2D, i + 1);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)texture->width, (GLsizei)texture->height,
                     0, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, texture->texels);
    }
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    glTexEnvi(GL_TEXTURE_ENV, GL_RGB_SCALE, 2);
}

static void set_camera(const struct shot *shot)
{
    const struct camera *camera = &shot->camera;
    double radius = radius_of(&shot->stage->box);
    double distance = vec_length(vec_sub(bounds_middle(&shot->stage->box), camera->eye));
    /* Its depths have 24 bits, so the nearest plane is as far as the picture allows. */
    double near = larger(distance - 2 * radius, 0.5);
    double x = near * shot->width / 2 / camera->scale, y = near * shot->height / 2 / camera->scale;
    glMatrixMode(GL_PROJECTION);
    glFrustum(-x, x, -y, y, near, distance + 2 * radius);
    struct vec r = camera->right, u = camera->up, b = vec_scale(camera->forward, -1);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixd((double[]){r.x, u.x, b.x, 0, r.y, u.y, b.y, 0, r.z, u.z, b.z, 0, 0, 0, 0, 1});
    glTranslated(-camera->eye.x, -camera->eye.y, -camera->eye.z);
}

bool llvmpipe_open(const struct shot *shot, const uint8_t background[4], uint8_t *rgba)
{
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, NULL);
    if (!context ||
        !OSMesaMakeCurrent(context, rgba, GL_UNSIGNED_BYTE, shot->width, shot->height) ||
        !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"))
        return false;
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    upload_textures(shot->stage);
    upload_triangles(shot);
    describe_corners();
    set_camera(shot);
    glClearColor((float)background[0] / 255, (float)background[1] / 255, (float)background[2] / 255,
                 1);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glAlphaFunc(GL_GREATER, 0);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return glGetError() == GL_NO_ERROR;
}

static void turn(GLenum feature, bool on)
{
    (on ? glEnable : glDisable)(feature);
}

void llvmpipe_draw(void)
{
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (size_t i = 0; i < peer.batch_count; i++) {
        const struct batch *batch = &peer.batches[i];
        turn(GL_TEXTURE_2D, batch->texture);
        turn(GL_CULL_FACE, !(batch->flags & PODFMT_MATERIAL_TWO_SIDED));
        turn(GL_ALPHA_TEST, batch->flags & PODFMT_MATERIAL_CUTOUT);
        turn(GL_BLEND, batch->flags & PODFMT_MATERIAL_BLEND);
        glDepthMask(!(batch->flags & PODFMT_MATERIAL_BLEND));
        glBindTexture(GL_TEXTURE_2D, batch->texture);
        glDrawElements(GL_TRIANGLES, (GLsizei)batch->count, GL_UNSIGNED_INT,
                       in_buffer(batch->first * sizeof *peer.indices));
    }
    glFinish();
}
