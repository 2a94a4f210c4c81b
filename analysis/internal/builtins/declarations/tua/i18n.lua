---@version I18n
---@meta

---@alias I18nKey any
---@alias I18nLocale any

---Translations, and the formatting of values for a locale.
---@class tua.i18n
I18n = {}

---Translates a line of dialogue.
---@param ... any
---@return any ...
function I18n.dialogue(...) end

---Returns the translated template of a line of dialogue.
---@param ... any
---@return any ...
function I18n.dialogueTemplate(...) end

---Returns the current locale.
---@param ... any
---@return any ...
function I18n.getLocale(...) end

---Lists the locales.
---@param ... any
---@return any ...
function I18n.getLocales(...) end

---Switches to a locale.
---@param locale? any
---@param ... any
---@return any ...
function I18n.setLocale(locale, ...) end

---Translates a key.
---@param key? any
---@param ... any
---@return any ...
function I18n.t(key, ...) end
