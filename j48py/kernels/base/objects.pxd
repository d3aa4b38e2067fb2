cdef extern from *:
    """
    #include <structmember.h>
    #define version_of(cls) (((PyTypeObject *) (cls))->tp_version_tag)
    #define version_in(owner) version_of(Py_TYPE(owner))
    #define new_blank(cls) (((PyTypeObject *) (cls))->tp_alloc((PyTypeObject *) (cls), 0))
    #define slot_at(owner, offset) (*(PyObject **) ((char *) (owner) + (offset)))
    #define is_set(owner, offset) (slot_at(owner, offset) != NULL)
    #define get_slot(owner, offset) Py_NewRef(slot_at(owner, offset))
    #define set_slot(owner, offset, value) Py_XSETREF(slot_at(owner, offset), Py_NewRef(value))
    #define definition(member) (((PyMemberDescrObject *) (member))->d_member)
    #define offset_of(member) (definition(member)->type == T_OBJECT_EX ? definition(member)->offset : 0)
    """
    unsigned int version_of(object cls)  # CPython gives a class a new number when it is patched; 0 stands for none
    unsigned int version_in(object owner)  # of its class
    object new_blank(type cls)
    bint is_set(object owner, Py_ssize_t offset)
    object get_slot(object owner, Py_ssize_t offset)
    void set_slot(object owner, Py_ssize_t offset, object value)
    Py_ssize_t offset_of(object member)  # of a name in `__slots__`, within its objects
