// Each api_*.c file puts its entry points in the layer's table. None of them needs the lock.
#ifndef FENCELINE_INSTALL_H
#define FENCELINE_INSTALL_H

#include "strict/call.h"

void install_contexts(cl_icd_dispatch *table);
void install_references(cl_icd_dispatch *table);
void install_queries(cl_icd_dispatch *table);
void install_programs(cl_icd_dispatch *table);
void install_kernels(cl_icd_dispatch *table);
void install_launches(cl_icd_dispatch *table);
void install_memory(cl_icd_dispatch *table);
void install_transfers(cl_icd_dispatch *table);
void install_maps(cl_icd_dispatch *table);
void install_svm(cl_icd_dispatch *table);
void install_events(cl_icd_dispatch *table);
void install_waits(cl_icd_dispatch *table);

#endif
