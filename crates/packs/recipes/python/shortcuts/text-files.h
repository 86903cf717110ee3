// The end of `textio.c`. It lets `input` and `print` use an ordinary text file without looking up its methods.

#pragma once

int judge_is_idle_writer(PyObject *buffer, PyTypeObject *writer_type);

// No class and no attribute replaces one of its methods. `open` gives it the one attribute `mode`.
int judge_is_plain_text_file(PyObject *file) {
    if (Py_TYPE(file)->tp_dealloc != (destructor)textiowrapper_dealloc) return 0;
    textio *self = (textio *)file;
    if (self->ok <= 0 || self->detached) return 0;
    if (self->dict == NULL) return 1;
    PyObject *name;
    Py_ssize_t position = 0;
    return PyDict_GET_SIZE(self->dict) == 1 && PyDict_Next(self->dict, &position, &name, NULL) && name == &_Py_ID(mode);
}

int judge_has_nothing_to_flush(PyObject *file) {
    textio *self = (textio *)file;
    return judge_is_plain_text_file(file) && self->pending_bytes == NULL && self->telling == self->seekable
        && judge_is_idle_writer(self->buffer, self->state->PyBufferedWriter_Type);
}

// Each of these is for a plain text file.

PyObject *judge_read_line(PyObject *file) { return _io_TextIOWrapper_readline_impl((textio *)file, -1); }

int judge_write_text(PyObject *file, PyObject *value) {
    // The value's `__str__` may replace the file.
    Py_INCREF(file);
    PyObject *text = PyObject_Str(value), *count = text ? _io_TextIOWrapper_write_impl((textio *)file, text) : NULL;
    Py_DECREF(file);
    Py_XDECREF(text);
    Py_XDECREF(count);
    return count ? 0 : -1;
}
