// Carries out accesses to memory, and hands each to the checks and the counters.
#ifndef FENCELINE_ENGINE_MEMORY_H
#define FENCELINE_ENGINE_MEMORY_H

#include "engine/run.h"

enum use { USE_READ = 1, USE_WRITE = 2 };

// Finds `size` bytes at the pointer in operand `index`, plus `extra`. False, after a finding, if
// they cannot be used so: a read then gives zeros, and a write is dropped.
bool memory_find(struct run *run, const struct item *item, const struct op *op, size_t index,
                 uint64_t extra, size_t size, size_t alignment, enum use use, struct place *place);

// Records this use of a place. Whether the flags of its buffer allow it. If not, there is a finding.
bool memory_allows(struct run *run, const struct item *item, const struct op *op,
                   const struct place *place, enum use use);

// Copies bytes, and what is known of them. Races and costs are the caller's.
void memory_copy(struct run *run, const struct item *item, const struct op *op,
                 const struct place *to, const struct place *from);

// Adds a load or store to the counters. Lanes with the same `piece` of one operation go together.
void memory_count(struct run *run, const struct item *item, const struct op *op,
                  const struct place *place, bool write, size_t piece);

// Corrupts a value that was read from `offset`, beyond any tolerance yet not so that loops explode.
void memory_spoil(uint64_t *words, struct shape shape, size_t offset);

// Says that an atomic operation has touched `place`, which is therefore no part of a tile.
void memory_note_total(struct run *run, const struct place *place);

// Corrupts a value that was read from `place`, if the run spoils that kind of read.
void memory_spoil_read(const struct run *run, uint64_t *words, struct shape shape,
                       const struct place *place);

void memory_load(struct run *run, struct item *item, const struct op *op);
void memory_store(struct run *run, struct item *item, const struct op *op);
void memory_move(struct run *run, struct item *item, const struct op *op);
void memory_fill(struct run *run, struct item *item, const struct op *op);
void memory_forget(const struct run *run, struct item *item, const struct op *op);
void memory_test_space(const struct run *run, struct item *item, const struct op *op);
void memory_check_index(struct run *run, const struct item *item, const struct op *op);

#endif
