/** The settings of a form field, which RTF copies from DOC. */

export const FORM_KIND = { checkbox: 1, list: 2 };

/** A form field's result when the user has not changed it. */
export const UNCHANGED = 25;
