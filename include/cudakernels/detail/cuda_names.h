/* Lends CUDA's type names to the rows that a C caller expands. Each inclusion switches them on or off, so they never
   reach the caller's own code. A program with its own float3 and the like defines CUK_OWN_VECTOR_TYPES. */
#ifndef CUK__CUDA_NAMES_ON
#define CUK__CUDA_NAMES_ON

#pragma push_macro("half")
#undef half
#define cuComplex float2
#define cuFloatComplex float2
#define cuDoubleComplex double2
#define half cuk_half
#define half2 cuk_half2
#define __half cuk_half
#define __half2 cuk_half2
#define nv_bfloat16 cuk_bfloat16
#define nv_bfloat162 cuk_bfloat162
#define __nv_bfloat16 cuk_bfloat16
#define __nv_bfloat162 cuk_bfloat162
#define cudaTextureObject_t unsigned long long
#define cudaSurfaceObject_t unsigned long long

#if !defined(__VECTOR_TYPES_H__) && !defined(CUK_OWN_VECTOR_TYPES)
#define CUK__VECTOR_NAMES_ON
#define char1 cuk_char1
#define char2 cuk_char2
#define char3 cuk_char3
#define char4 cuk_char4
#define uchar1 cuk_uchar1
#define uchar2 cuk_uchar2
#define uchar3 cuk_uchar3
#define uchar4 cuk_uchar4
#define short1 cuk_short1
#define short2 cuk_short2
#define short3 cuk_short3
#define short4 cuk_short4
#define ushort1 cuk_ushort1
#define ushort2 cuk_ushort2
#define ushort3 cuk_ushort3
#define ushort4 cuk_ushort4
#define int1 cuk_int1
#define int2 cuk_int2
#define int3 cuk_int3
#define int4 cuk_int4
#define uint1 cuk_uint1
#define uint2 cuk_uint2
#define uint3 cuk_uint3
#define uint4 cuk_uint4
#define float1 cuk_float1
#define float2 cuk_float2
#define float3 cuk_float3
#define float4 cuk_float4
#define double1 cuk_double1
#define double2 cuk_double2
#define double3 cuk_double3
#define double4 cuk_double4
#define double4_16a cuk_double4
#define double4_32a cuk_double4_32a
#define longlong1 cuk_longlong1
#define longlong2 cuk_longlong2
#define longlong3 cuk_longlong3
#define longlong4 cuk_longlong4
#define longlong4_16a cuk_longlong4
#define longlong4_32a cuk_longlong4_32a
#define ulonglong1 cuk_ulonglong1
#define ulonglong2 cuk_ulonglong2
#define ulonglong3 cuk_ulonglong3
#define ulonglong4 cuk_ulonglong4
#define ulonglong4_16a cuk_ulonglong4
#define ulonglong4_32a cuk_ulonglong4_32a
#define long1 cuk_long1
#define long2 cuk_long2
#define long3 cuk_long3
#define long4 cuk_long4
#define long4_16a cuk_long4
#define long4_32a cuk_long4_32a
#define ulong1 cuk_ulong1
#define ulong2 cuk_ulong2
#define ulong3 cuk_ulong3
#define ulong4 cuk_ulong4
#define ulong4_16a cuk_ulong4
#define ulong4_32a cuk_ulong4_32a
#define dim3 cuk_dim3
#endif

#else
#undef CUK__CUDA_NAMES_ON

#undef cuComplex
#undef cuFloatComplex
#undef cuDoubleComplex
#undef half
#undef half2
#undef __half
#undef __half2
#undef nv_bfloat16
#undef nv_bfloat162
#undef __nv_bfloat16
#undef __nv_bfloat162
#undef cudaTextureObject_t
#undef cudaSurfaceObject_t
#pragma pop_macro("half")

#ifdef CUK__VECTOR_NAMES_ON
#undef CUK__VECTOR_NAMES_ON
#undef char1
#undef char2
#undef char3
#undef char4
#undef uchar1
#undef uchar2
#undef uchar3
#undef uchar4
#undef short1
#undef short2
#undef short3
#undef short4
#undef ushort1
#undef ushort2
#undef ushort3
#undef ushort4
#undef int1
#undef int2
#undef int3
#undef int4
#undef uint1
#undef uint2
#undef uint3
#undef uint4
#undef float1
#undef float2
#undef float3
#undef float4
#undef double1
#undef double2
#undef double3
#undef double4
#undef double4_16a
#undef double4_32a
#undef longlong1
#undef longlong2
#undef longlong3
#undef longlong4
#undef longlong4_16a
#undef longlong4_32a
#undef ulonglong1
#undef ulonglong2
#undef ulonglong3
#undef ulonglong4
#undef ulonglong4_16a
#undef ulonglong4_32a
#undef long1
#undef long2
#undef long3
#undef long4
#undef long4_16a
#undef long4_32a
#undef ulong1
#undef ulong2
#undef ulong3
#undef ulong4
#undef ulong4_16a
#undef ulong4_32a
#undef dim3
#endif

#endif
