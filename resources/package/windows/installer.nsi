; The installer. It installs for one user, and so needs no administrator.
Target amd64-unicode
!include MUI2.nsh

Name Earshot
OutFile "${OUTPUT}"
SetCompressor /SOLID zlib
RequestExecutionLevel user
ManifestDPIAware true
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Earshot"
!define EDITOR "$INSTDIR\bin\earshot.exe"
InstallDir "$LOCALAPPDATA\Programs\Earshot"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON earshot.ico
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Associate EXTENSION KIND TITLE
  WriteRegStr HKCU "Software\Classes\${EXTENSION}" "" "${KIND}"
  WriteRegStr HKCU "Software\Classes\${KIND}" "" "${TITLE}"
  WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" '"${EDITOR}",0'
  WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"${EDITOR}" "%1"'
!macroend

; Another program may have taken the extension meanwhile, and then keeps it.
!macro Dissociate EXTENSION KIND
  DeleteRegKey HKCU "Software\Classes\${KIND}"
  ReadRegStr $0 HKCU "Software\Classes\${EXTENSION}" ""
  ${If} $0 == "${KIND}"
    DeleteRegValue HKCU "Software\Classes\${EXTENSION}" ""
    DeleteRegKey /ifempty HKCU "Software\Classes\${EXTENSION}"
  ${EndIf}
!macroend

!macro TellExplorerOfAssociations
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Earshot.lnk" "${EDITOR}"
  !insertmacro Associate .earshot Earshot.Project "Earshot project"
  !insertmacro Associate .bake Earshot.Bake "Earshot bake"
  !insertmacro TellExplorerOfAssociations
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Earshot
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${EDITOR}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Earshot.lnk"
  !insertmacro Dissociate .earshot Earshot.Project
  !insertmacro Dissociate .bake Earshot.Bake
  !insertmacro TellExplorerOfAssociations
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
