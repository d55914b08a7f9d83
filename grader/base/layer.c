// The loader's entry points into a layer; see layer.h.
#include "base/layer.h"

#include <string.h>

cl_icd_dispatch below;

cl_int layer_answer(const void *value, size_t size, size_t capacity, void *out, size_t *size_out)
{
    if (out && capacity < size)
        return CL_INVALID_VALUE;
    if (out && size > 0)
        memcpy(out, value, size);
    if (size_out)
        *size_out = size;
    return CL_SUCCESS;
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION)
        return CL_INVALID_VALUE;
    return layer_answer(&version, sizeof version, param_value_size, param_value,
                        param_value_size_ret);
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch table;
    const cl_uint known = sizeof table / sizeof(void *);
    if (!target_dispatch || !num_entries_ret || !layer_dispatch_ret)
        return CL_INVALID_VALUE;
    *num_entries_ret = num_entries < known ? num_entries : known;
    memcpy(&below, target_dispatch, *num_entries_ret * sizeof(void *));
    table = below;
    layer_install(&table);
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}

cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                 cl_uint *num_entries_ret,
                                 const cl_icd_dispatch **layer_dispatch_ret,
                                 const cl_properties *properties)
{
    (void)properties; // none is defined
    return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
