pragma Singleton
import QtQuick

// The tooltip that is showing. There is one bubble for the whole window, so a Hint costs next to nothing.
QtObject {
    property Item target: null
    property string text: ""
}
