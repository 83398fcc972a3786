pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lockstep

// The scenario's numeric #defines, and whether a data race counts.
Flyout {
    id: sheet

    required property RaceSession session
    property string refusal: ""

    width: 290
    padding: Theme.inset
    onAboutToShow: refusal = ""

    ColumnLayout {
        width: sheet.availableWidth
        spacing: Theme.groupGap

        Scroller {
            visible: sheet.session.settings.count > 0
            spacing: Theme.itemGap
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(contentHeight, 260)

            Repeater {
                model: sheet.session.settings

                RowLayout {
                    id: setting

                    required property string name
                    required property string value
                    required property string fallback

                    width: parent ? parent.width : 0

                    Mono {
                        text: setting.name
                        font.pixelSize: Theme.controlFont
                        Layout.fillWidth: true
                    }

                    Note {
                        visible: setting.fallback !== "" && setting.fallback !== setting.value
                        text: qsTr("written: %1").arg(setting.fallback)
                    }

                    NumberField {
                        objectName: "define " + setting.name
                        text: setting.value
                        Accessible.name: setting.name
                        onEditingFinished: {
                            if (text !== setting.value)
                                sheet.refusal = sheet.session.setDefine(setting.name, text);
                            text = Qt.binding(() => setting.value);
                        }
                    }
                }
            }
        }

        Note {
            objectName: "refusal"
            visible: text !== ""
            text: sheet.refusal || (sheet.session.settings.count > 0 ? "" : qsTr("A #define of a number would appear here."))
            color: sheet.refusal === "" ? Theme.muted : Theme.danger
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }

        ThemedSwitch {
            text: qsTr("A data race is a fault")
            checked: sheet.session.races
            onToggled: sheet.session.races = checked
        }

        PushButton {
            text: qsTr("Restore defaults")
            onClicked: sheet.session.restoreDefaults()
        }
    }
}
