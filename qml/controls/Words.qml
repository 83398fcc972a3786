import QtQuick
import Lockstep

// Plain text in the theme's typeface. Nothing in it is ever taken for markup.
Text {
    textFormat: Text.PlainText
    color: Theme.text
    font.family: Theme.sans
    font.pixelSize: Theme.bodyFont
}
