// Each layer starts as the newest loaders start one. The other tests go through ocl-icd, which uses
// the older entry point.
#include <dlfcn.h>

#include "base/layer.h"
#include "base/suite.h"

static void start(const char *path)
{
    static const cl_icd_dispatch driver;
    const cl_uint entries = sizeof driver / sizeof(void *);
    void *const library = dlopen(path, RTLD_NOW);
    CU_ASSERT_PTR_NOT_NULL_FATAL(library);
    __typeof__(clInitLayerWithProperties) *const init = dlsym(library, "clInitLayerWithProperties");
    CU_ASSERT_PTR_NOT_NULL_FATAL(init);
    cl_uint count = 0;
    const cl_icd_dispatch *table = NULL;
    CU_ASSERT_EQUAL_FATAL(init(entries, &driver, &count, &table, NULL), CL_SUCCESS);
    CU_ASSERT(count == entries && table && table != &driver);
}

static void layers_start_with_properties(void)
{
    start("build/lib/libfenceline-strict.so");
    start("build/lib/libfenceline-pipes.so");
    start("build/lib/libfenceline-simulate.so");
}

TEST_SUITE("layers", TEST(layers_start_with_properties))
