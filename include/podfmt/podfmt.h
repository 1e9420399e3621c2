/* libpodfmt reads and writes the files of POD: Planet of Death and of Live for Speed.
 *
 * There are three ways in:
 *   reader.h   stream a file through callbacks, in bounded memory
 *   file.h     load a file, edit it and save it; fields.h and views.h reach what it holds
 *   scene.h    turn any model into nodes, triangles, materials and RGBA pictures
 *
 * base.h gives the rules that hold for every function. */
#ifndef PODFMT_PODFMT_H
#define PODFMT_PODFMT_H

#include "base.h"
#include "choices.h"
#include "container.h"
#include "convert.h"
#include "diff.h"
#include "draw.h"
#include "fields.h"
#include "file.h"
#include "kinds.h"
#include "looks.h"
#include "make.h"
#include "reader.h"
#include "records.h"
#include "scene.h"
#include "views.h"

#endif
