/* Gives a POD mesh the triangles of a painter's soup. See remesh.h for what it keeps. */
#ifndef MAKE_TRACK_POD_REMESH_H
#define MAKE_TRACK_POD_REMESH_H

#include "make/track/painter.h"
#include "make/track/remesh.h"

struct pod_remesh {
    struct edit *edit;
    struct pool *pool; /* for what is needed until this is done with; its error is the edit's */
    struct painter *painter;
    struct mesh_site site;
    const char *name;  /* for messages */
    bool keeps_hidden; /* the soup does not speak of a sector's hidden faces */
    /* Give its soup, and its slack and ceiling if any. It tells what changed. */
    struct remesh remesh;
};

/* The mesh as it is, with the painter's numbers for materials. */
struct polygon_mesh pod_polygons(const struct pod_remesh *job);

/* Edits the mesh if the soup differs from it, and tells whether it did. Faces that tile are cut.
 * Fails the edit for a coordinate that is too large and for a texture without uvs. */
bool pod_remesh_store(struct pod_remesh *job);

/* Fails, naming `name`, unless fixed point holds every corner. */
bool soup_fits(const struct soup *soup, const char *name, podfmt_error *error);

#endif
